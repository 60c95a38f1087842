interface Window {
  __explore: import("./index.js").Explorer;
}
