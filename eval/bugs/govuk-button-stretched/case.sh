#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg govuk-frontend
cp -r "$PKG"/dist/govuk/{govuk-frontend.min.css,govuk-frontend.min.js,assets} "$HERE/index.html" "$SITE"
serve
