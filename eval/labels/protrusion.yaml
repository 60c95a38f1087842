real:
  "redecheck/bugmenot div#page header": The search field hangs out of the red header.
