real:
  "phpmyadmin/rows table.table kbd": The word is too small to read.
  "redoc/reference div.scrollbar-container span.hDOFXM.operation-type.post": The method's name is 7 px high.
