unreal:
  "mdbook/chapter TypeError: Failed to fetch in fetch_with_timeout": The request was blocked by allowedHosts, and the page is whole.
