project = "Tea"
html_theme = "furo"
