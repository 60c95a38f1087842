real:
  "python-docs/home div.document div.sphinxsidebar": The sidebar's handle runs through the footer and far below it.
  "redecheck/bugmenot div#page header": The search field hangs out of the red header.
  "uikit/overview body nav.uk-navbar-container": On a phone the search field hangs out of the bar.
