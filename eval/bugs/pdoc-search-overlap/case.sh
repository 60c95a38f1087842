#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
py pdoc-deps jinja2==3.1.2 pygments==2.13.0 markupsafe
py "pdoc-$V" --no-deps "pdoc==$V"
python3 -m pdoc -o "$SITE" "$HERE/tea"
serve
