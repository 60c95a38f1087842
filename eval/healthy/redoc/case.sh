#!/bin/bash
# Redoc with a small pet store's description.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg redoc
cp "$PKG/bundles/redoc.standalone.js" "$SITE"
npm_pkg @readme/oas-examples 8.2.2
cp "$PKG/3.0/json/petstore-expanded.json" "$SITE/petstore.json"
echo '<!doctype html><html lang=en><meta charset=utf-8><title>Pet store</title>
  <meta name=viewport content="width=device-width, initial-scale=1"><body style="margin: 0">
  <redoc spec-url=petstore.json></redoc><script src=redoc.standalone.js></script>' >"$SITE/index.html"
serve
