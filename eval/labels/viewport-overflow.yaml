real:
  "gitea/issues div.ui div.item.ui.dropdown": The open menu runs off the left of the phone, and the start of each item is lost.
  "redecheck/3-minute-journal div#good_days_chart": The chart runs off the right of the page.
  "redecheck/bugmenot div.inner form.search_form": The search field and its button are cut at the left.
  "redecheck/bugmenot input#search_query": The field runs off the right of the page.
  "redecheck/duolingo section.monument-carousel div.flag-carousel": The carousel's arrow is cut at the right.
  "redecheck/pepfeed div.row div.col-xs-3.column-sources": A logo loses its first letter at the left.
  "tabler/dashboard div.container-xl div.row.flex-column.flex-md-row": The open menu is wider than the phone, and its badge is at the very edge.
  "uikit/overview div.uk-container div.uk-navbar": On a phone the bar is too wide, and the page scrolls sideways.
unreal:
  "phpmyadmin/database div#floating_menubar": The bar is behind the open navigation drawer, which fills the screen, so nothing is seen to be cut.
  "redecheck/covered-calendar div.navigation div.container": The page scrolls sideways by 30 px, but to nothing, and the crop shows no fault.
