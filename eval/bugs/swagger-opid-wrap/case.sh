#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg swagger-ui-dist
cp "$PKG"/swagger-ui{.css,-bundle.js} "$HERE/index.html" "$SITE"
serve
