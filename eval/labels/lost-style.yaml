real:
  "uikit/overview link p.uk-article-meta a": Nothing shows that the name is a link.
unreal:
  "uikit/overview link div.uk-margin a": The link is plainly brighter than the text around it.
