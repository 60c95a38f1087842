#!/bin/bash
# Material for MkDocs with its cards, tabs, notes and tables.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
py "mkdocs-material-all-$V" "mkdocs-material==$V" mkdocs==1.6.1
python3 -m mkdocs build -q -f "$HERE/mkdocs.yml" -d "$SITE"
serve
