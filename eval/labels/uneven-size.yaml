real:
  "django-admin/add-user width input#id_username": One field of the form is a little narrower than the others.
unreal:
  "phpmyadmin/database height select#NavigationLogoLinkWindow": A list and a text field in different rows differ a little in height, and nobody would notice.
  "phpmyadmin/rows height input#LimitChars": A list and a text field in different rows differ a little in height, and nobody would notice.
  "phpmyadmin/rows height input#RepeatCells": A list and a text field in different rows differ a little in height, and nobody would notice.
