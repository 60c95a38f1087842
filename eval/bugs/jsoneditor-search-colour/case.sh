#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg jsoneditor
npm_pkg bootstrap 3.4.1
serve_page
