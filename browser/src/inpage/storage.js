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
