real:
  "swagger-ui/operations shrunk": The page is shown at a third of its size, and cannot be read without zooming.
