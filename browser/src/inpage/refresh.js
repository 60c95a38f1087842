/** Goes at once where a page's `<meta http-equiv="refresh">` is about to send its visitor. */
export function followRefresh() {
  /** A page that waits longer is there to be read, and its refresh ends a session. */
  const LONGEST_DELAY = 10;
  addEventListener("load", () => {
    const content = document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content") ?? "";
    const [, delay, address] = /^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(content) ?? [];
    const next = address && URL.parse(address, document.baseURI);
    if (next && /^https?:$/.test(next.protocol) && next.href !== location.href && Number(delay) <= LONGEST_DELAY) location.replace(next);
  });
}
