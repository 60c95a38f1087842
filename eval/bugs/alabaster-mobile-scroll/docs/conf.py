project = "Tea"
html_theme = "alabaster"
