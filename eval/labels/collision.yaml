real:
  "gradio/form div.banner-wrap button with div.banner-wrap h2": The close button lies on the address.
  "node-red/editor div#red-ui-palette with div#red-ui-sidebar": On a phone the sidebar hides most of the palette.
  "node-red/editor div#red-ui-palette with div#red-ui-sidebar-separator": On a phone the sidebar hides most of the palette.
  "python-docs/home body div.document with body div.footer": The page's body hides the first line of the footer.
  "redecheck/cloudconvert body div.navbar.navbar-fixed-top.navbar-inverse with body div.splash.masthead": The bar hides the top half of the headline.
  "redecheck/pepfeed div.explainer-desktop div.explainer-one with div.explainer-desktop div.explainer-three": A picture hides the start of a caption.
  "redecheck/pepfeed div.explainer-desktop div.explainer-one with div.explainer-desktop div.explainer-two": A picture hides the start of a caption.
unreal:
  "streamlit/dashboard div.stAppViewContainer div.eksftaj11 with section#stSidebar": The sidebar was opened, and is meant to lie over the page.
