/**
 * Runs in the page. Firefox unpacks a compressed reply there, so the network takes one that is corrupt for a success.
 * The notice has the form of those in inpage/notices.js.
 */
export function noticeUndecodable() {
  const [{ debug }, { stringify }] = [console, JSON];
  /** @type {(url: string, type: string) => void} */
  const notice = (url, type) => debug(`sightline: unused ${stringify({ url, type, error: "its reply could not be decoded" })}`);

  for (const method of /** @type {const} */ (["json", "text", "blob", "arrayBuffer"])) {
    const apply = (/** @type {() => Promise<unknown>} */ read, /** @type {Response} */ response) =>
      read.call(response).catch((error) => {
        if (/^Decoding failed/.test(error?.message)) notice(response.url, "fetch");
        throw error;
      });
    Reflect.set(Response.prototype, method, new Proxy(Response.prototype[method], { apply }));
  }

  XMLHttpRequest.prototype.send = new Proxy(XMLHttpRequest.prototype.send, {
    apply(send, /** @type {XMLHttpRequest} */ request, args) {
      let answered = "";
      request.addEventListener("readystatechange", () => request.readyState === request.HEADERS_RECEIVED && request.status === 200 && (answered = request.responseURL));
      request.addEventListener("error", () => answered && notice(answered, "xhr"));
      return Reflect.apply(send, request, args);
    },
  });
}
