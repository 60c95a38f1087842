project = "Tea"
html_theme = "sphinx_rtd_theme"
