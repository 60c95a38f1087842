#!/bin/bash
# AdminLTE's own example pages, with the plugins that its build would copy beside them.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg admin-lte
ln -s "$PKG"/{index3.html,pages,dist} "$SITE"
npm_pkg bootstrap 4.6.1
npm_pkg chart.js 2.9.4
npm_pkg jquery 3.6.0
npm_pkg @fortawesome/fontawesome-free 5.15.4
mkdir "$SITE/plugins"
for plugin in bootstrap chart.js jquery; do ln -s "../$plugin/dist" "$SITE/plugins/$plugin"; done
ln -s ../fontawesome-free "$SITE/plugins"
serve
