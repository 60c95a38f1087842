real:
  "gitea/admin-config dl.admin-dl-horizontal dd": The value is squeezed into a narrow column and a name breaks, while half of the row is empty.
  "redecheck/airbnb div#new-header": A button drops below the header's other items.
  "redecheck/airbnb div.col-sm-12 ul.list-layout.list-inline.text-center": One footer link is alone on a line.
  "redecheck/airbnb div.text-center ul.list-layout.list-inline": One icon of seven is alone on a line.
  "redecheck/bugmenot div#content form.search_form": The button drops below its field.
  "redecheck/bugmenot footer ul": One footer link is alone on a line.
  "redecheck/covered-calendar div.copyright ul": One footer link is alone on a line, with its divider.
  "redecheck/covered-calendar ul#menu-top-menu": One menu item is alone on a line.
  "redecheck/duolingo div.text p.mobile-link": One of three store badges is alone on a line.
  "redecheck/honey div.row div.col-sm-12": One footer link is alone on a line.
