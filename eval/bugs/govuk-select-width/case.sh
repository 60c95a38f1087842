#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg govuk-frontend
ln -s "$PKG/govuk/assets" "$SITE"
compile_sass "$PKG/govuk/all.scss"
serve_page
