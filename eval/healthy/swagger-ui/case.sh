#!/bin/bash
# Swagger UI with the pet store's description.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg swagger-ui-dist
cp -r "$PKG/." "$SITE"
sed -i 's,https://petstore.swagger.io/v2/swagger.json,petstore.json,; s,deepLinking: true,&\, validatorUrl: null,' "$SITE/swagger-initializer.js"
npm_pkg @readme/oas-examples 8.2.2
cp "$PKG/3.0/json/petstore.json" "$SITE"
serve
