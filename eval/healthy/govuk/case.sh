#!/bin/bash
# The GOV.UK Design System's own examples of its components, put together as two pages.
# shellcheck source=eval/lib/common.sh
. "$EVAL_LIB/common.sh"
npm_pkg govuk-frontend
cd "$PKG/dist/govuk"
cp -r assets govuk-frontend.min.{css,js} "$SITE"
examples() { for name; do cat "components/$name/template-default.html"; done; }
# page TITLE COMPONENT...
page() {
  echo "<!doctype html><html lang=en class=govuk-template><meta charset=utf-8><title>$1</title>
    <meta name=viewport content='width=device-width, initial-scale=1'><link rel=stylesheet href=govuk-frontend.min.css>
    <body class='govuk-template__body js-enabled govuk-frontend-supported'>
    $(examples skip-link header service-navigation)<div class=govuk-width-container>$(examples phase-banner breadcrumbs)
    <main class=govuk-main-wrapper id=content><div class=govuk-grid-row><div class=govuk-grid-column-two-thirds>
    <h1 class=govuk-heading-xl>$1</h1>$(examples "${@:2}")</div></div></main></div>$(examples footer)
    <script type=module>import { initAll } from './govuk-frontend.min.js'; initAll()</script>"
}
page "Your details" input date-input radios checkboxes select password-input character-count file-upload button >"$SITE/index.html"
page "Your application" notification-banner task-list summary-list warning-text tabs table accordion details pagination >"$SITE/summary.html"
serve
