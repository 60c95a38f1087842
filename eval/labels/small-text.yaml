real:
  "redoc/reference div.scrollbar-container span.hDOFXM.operation-type.post": The method's name is 7 px high.
