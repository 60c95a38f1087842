#!/bin/bash
# Start Bootstrap's landing page, with the scripts that it takes from other hosts served beside it.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg startbootstrap-agency
cp -r "$PKG/dist/." "$SITE"
npm_pkg @fortawesome/fontawesome-free 6.3.0
cp "$PKG/js/all.js" "$SITE"
npm_pkg bootstrap 5.2.3
cp "$PKG/dist/js/bootstrap.bundle.min.js" "$SITE"
sed -i -E 's,https://[^"]*/(all\.js|bootstrap\.bundle\.min\.js),\1,' "$SITE/index.html"
serve
