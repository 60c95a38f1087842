# Model-labelled: a model looked at the crop of each finding and said what it saw. A key is PAGE RULE CAUSE.
real:
  "3-minute-journal viewport-overflow div#good_days_chart": The chart runs off the right of the page.
  "bugmenot protrusion div#page header": The search field hangs out of the red header.
  "bugmenot viewport-overflow div.inner form.search_form": The search field and its button are cut at the left.
  "bugmenot viewport-overflow input#search_query": The field runs off the right of the page.
  "cloudconvert collision body div.navbar.navbar-fixed-top.navbar-inverse with body div.splash.masthead": The bar hides the top half of the headline.
  "duolingo viewport-overflow section.monument-carousel div.flag-carousel": The carousel's arrow is cut at the right.
  "pepfeed collision div.explainer-desktop div.explainer-one with div.explainer-desktop div.explainer-three": A picture hides the start of a caption.
  "pepfeed collision div.explainer-desktop div.explainer-one with div.explainer-desktop div.explainer-two": A picture hides the start of a caption.
  "pepfeed viewport-overflow div.row div.col-xs-3.column-sources": A logo loses its first letter at the left.
  "airbnb wrapping div#new-header": A button drops below the header's other items.
  "airbnb wrapping div.col-sm-12 ul.list-layout.list-inline.text-center": One footer link is alone on a line.
  "airbnb wrapping div.text-center ul.list-layout.list-inline": One icon of seven is alone on a line.
  "bugmenot wrapping div#content form.search_form": The button drops below its field.
  "bugmenot wrapping footer ul": One footer link is alone on a line.
  "covered-calendar wrapping div.copyright ul": One footer link is alone on a line, with its divider.
  "covered-calendar wrapping ul#menu-top-menu": One menu item is alone on a line.
  "duolingo wrapping div.text p.mobile-link": One of three store badges is alone on a line.
  "honey wrapping div.row div.col-sm-12": One footer link is alone on a line.
unreal:
  "covered-calendar viewport-overflow div.navigation div.container": The page scrolls sideways by 30 px, but to nothing, and the crop shows no fault.
