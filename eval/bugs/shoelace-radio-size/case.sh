#!/bin/bash
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg @shoelace-style/shoelace
# The bundled build moved from dist to cdn in 2.5.0.
if [ -d "$PKG/cdn" ]; then ln -s "$PKG/cdn" "$SITE/lib"; else ln -s "$PKG/dist" "$SITE/lib"; fi
serve_page
