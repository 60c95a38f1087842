real:
  "redecheck/cloudconvert body div.navbar.navbar-fixed-top.navbar-inverse with body div.splash.masthead": The bar hides the top half of the headline.
  "redecheck/pepfeed div.explainer-desktop div.explainer-one with div.explainer-desktop div.explainer-three": A picture hides the start of a caption.
  "redecheck/pepfeed div.explainer-desktop div.explainer-one with div.explainer-desktop div.explainer-two": A picture hides the start of a caption.
