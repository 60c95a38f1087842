#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg bootstrap-table
npm_pkg bootstrap 5.3.3
npm_pkg jquery 3.7.1
serve_page
