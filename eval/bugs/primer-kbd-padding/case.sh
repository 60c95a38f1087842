#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg @primer/css
npm_pkg @primer/primitives 8.2.0
serve_page
