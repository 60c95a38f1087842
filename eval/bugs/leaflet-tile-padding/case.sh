#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg leaflet
cp "$HERE/tile.svg" "$SITE"
serve_page
