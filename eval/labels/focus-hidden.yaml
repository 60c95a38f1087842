real:
  "adminlte/dashboard is off screen with div.wrapper aside.main-sidebar.sidebar-dark-primary.elevation-4": Tab goes through the links of a closed drawer, which are not in the picture.
  "datasette/table is off screen with table.rows-and-columns tr": Tab stops at a control that is not in the picture.
  "dokuwiki/article is off screen with div.headings ul.a11y.skip": Tab stops at a control that is not in the picture.
  "mkdocs-material/guide is invisible with li.md-nav__item nav.md-nav.md-nav--secondary": Tab goes through the links of a closed drawer, which are not in the picture.
  "mkdocs-material/home is off screen with div.md-main__inner div.md-sidebar.md-sidebar--primary": Tab goes through the links of a closed drawer, which are not in the picture.
  "node-red/editor is clipped away with div#red-ui-workspace": On a phone the sidebar hides the workspace, and Tab goes through its controls.
  "node-red/editor is clipped away with div.red-ui-tabs div.red-ui-tabs-scroll-container": On a phone the sidebar hides the workspace, and Tab goes through its controls.
  "node-red/editor is covered with div#red-ui-sidebar": On a phone the sidebar hides the workspace, and Tab goes through its controls.
  "phpmyadmin/database is covered with div#pma_navigation_tree_content li.database": Tab stops at a control that the picture shows to be under something else.
  "phpmyadmin/database is off screen with div#pma_console_options": Tab stops at a control that is not in the picture.
  "phpmyadmin/database is off screen with ol.breadcrumb li.breadcrumb-item": Tab stops at a control that is not in the picture.
  "python-docs/home is covered with body div.document": Tab stops at a control that the picture shows to be under something else.
  "python-docs/home is off screen with div.mobile-nav div.menu-wrapper": Tab goes through the links of a closed drawer, which are not in the picture.
  "sphinx-furo/contents is off screen with div.page aside.sidebar-drawer": Tab goes through the links of a closed drawer, which are not in the picture.
  "sphinx-furo/module is off screen with div.main aside.toc-drawer": Tab goes through the links of a closed drawer, which are not in the picture.
  "sphinx-pydata/module is off screen with div#pst-secondary-sidebar": Tab goes through the links of a closed drawer, which are not in the picture.
  "sphinx-rtd/contents is off screen with body div.wy-grid-for-nav": Tab goes through the links of a closed drawer, which are not in the picture.
  "sphinx-rtd/contents is off screen with div.wy-grid-for-nav nav.wy-nav-side": Tab goes through the links of a closed drawer, which are not in the picture.
  "streamlit/dashboard is off screen with section#stSidebar": Tab goes through the links of a closed drawer, which are not in the picture.
unreal:
  "gitea/issue is covered with div.issue-sidebar-combo div.ui.dropdown.full-width": The control is in plain view in the picture.
  "gitea/issues is covered with div.ui div.item.ui.dropdown": The control is in plain view in the picture.
  "sphinx-pydata/module is covered with body header.bd-header.navbar.navbar-expand-lg": The link is in plain view in the picture.
  "streamlit/dashboard is invisible with div.st-emotion-cache-uwwqev div.stElementToolbar": The page has a rule that shows such toolbars on focus, so the finding is in doubt.
  "uikit/overview is covered with ul.uk-navbar-nav li": The link is in plain view in the picture.
