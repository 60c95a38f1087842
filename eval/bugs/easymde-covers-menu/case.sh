#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg easymde
npm_pkg font-awesome 4.7.0
serve_page
