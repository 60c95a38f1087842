/** Watches what a page has asked for and not yet been given: the bodies of replies, and the answers of workers. */
export function watchAnswers() {
  const { setTimeout } = window;
  /** @type {Set<EventTarget>} */
  const asked = new Set();
  /** @type {Set<Response>} */
  const reading = new Set();
  let [requests, hasWorkers] = [0, false];

  /**
   * @param {EventTarget} worker
   * @param {number} patience
   */
  function expectMessage(worker, patience) {
    const answered = () => asked.delete(worker);
    hasWorkers = true;
    asked.add(worker);
    worker.addEventListener("message", answered, { once: true });
    setTimeout(answered, patience);
  }

  /**
   * @param {object} owner
   * @param {string} method
   * @param {(target: any) => void} called
   */
  function onCall(owner, method, called) {
    const apply = (/** @type {Function} */ real, /** @type {unknown} */ target, /** @type {unknown[]} */ args) => (called(target), Reflect.apply(real, target, args));
    Reflect.set(owner, method, new Proxy(Reflect.get(owner, method), { apply }));
  }

  onCall(Worker.prototype, "postMessage", (worker) => expectMessage(worker, 1000));
  if (window.ServiceWorker) onCall(ServiceWorker.prototype, "postMessage", () => expectMessage(navigator.serviceWorker, 1000));
  /** @type {{open: number} | undefined} */
  let task;
  const presentTask = () => (task ??= (setTimeout(() => (task = undefined)), { open: 0 }));
  /** Counts a request, and returns what to call when it has been answered. */
  function begin() {
    const maker = presentTask();
    [requests, maker.open] = [requests + 1, maker.open + 1];
    return () => void maker.open--;
  }
  window.fetch = new Proxy(fetch, { apply: (real, target, args) => Reflect.apply(real, target, args).finally(begin()) });
  onCall(XMLHttpRequest.prototype, "send", (request) => request.addEventListener("loadend", begin(), { once: true }));
  for (const method of /** @type {const} */ (["json", "text", "blob", "arrayBuffer"])) {
    const apply = (/** @type {() => Promise<unknown>} */ read, /** @type {Response} */ response) => {
      reading.add(response);
      return read.call(response).finally(() => reading.delete(response));
    };
    Reflect.set(Response.prototype, method, new Proxy(Response.prototype[method], { apply }));
  }
  const announce = console.debug;
  if (window.SharedWorker) {
    window.SharedWorker = new Proxy(SharedWorker, {
      construct(Real, args, target) {
        const worker = Reflect.construct(Real, args, target);
        // The page is never told that such a worker's script has arrived, so its first message is waited for instead.
        announce("sightline: shared worker", new URL(args[0], document.baseURI).href);
        expectMessage(worker.port, 500);
        return worker;
      },
    });
  }

  return {
    /** The addresses of the replies whose bodies the page is waiting for. */
    reading: () => [...reading].map(({ url }) => url.slice(0, 500)),
    /** How many requests the page's scripts have made. */
    requests: () => requests,
    /** How many requests are unanswered of those that the page makes before it next yields. */
    presentTask,
    awaitsWorker: () => asked.size > 0,
    hasWorkers: () => hasWorkers,
  };
}
