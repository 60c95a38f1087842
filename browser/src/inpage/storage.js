/**
 * Gives the first document of a visit the storage that the login left, and nothing that an earlier visit added.
 * @param {{visit: string, origin: string, local: Record<string, string>, session: Record<string, string>}} state
 */
export function restoreStorage({ visit, origin, local, session }) {
  if (window !== top || location.origin !== origin || sessionStorage.getItem("__sightline") === visit) return;
  localStorage.clear();
  sessionStorage.clear();
  for (const [key, value] of Object.entries(local)) localStorage.setItem(key, value);
  for (const [key, value] of Object.entries({ ...session, __sightline: visit })) sessionStorage.setItem(key, value);
}

/** Returns the function that ends a visit. It says whether the page used storage that `restoreStorage` cannot reset. */
export function watchStorage() {
  let used = false;
  for (const [kind, method] of [["IDBFactory", "open"], ["CacheStorage", "open"], ["ServiceWorkerContainer", "register"], ["StorageManager", "getDirectory"]]) {
    // All but the first exist only on https and localhost.
    const methods = Reflect.get(window, kind)?.prototype;
    if (!methods?.[method]) continue;
    methods[method] = new Proxy(methods[method], {
      apply(call, target, args) {
        used = true;
        return Reflect.apply(call, target, args);
      },
    });
  }
  return function leave() {
    window.name = "";
    return used;
  };
}
