real:
  "gitea/dashboard div.ui a.item": It is a tab with nothing else for the same purpose, and Tab passes it.
  "tabler/dashboard div.nav-item a.nav-link.px-0": It is a link with nothing else for the same purpose, and Tab passes it.
  "tabler/dashboard table.table a.text-reset": It is a link with nothing else for the same purpose, and Tab passes it.
