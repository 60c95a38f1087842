interface Window {
  __sightline: import("./index.js").Helpers;
}
