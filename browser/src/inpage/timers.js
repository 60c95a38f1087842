/** Watches what a page has put off until later: timers, animation frames, replies and questions to workers. */
export function watchTimers() {
  const { setTimeout, setInterval, clearTimeout, requestAnimationFrame, requestIdleCallback } = window;
  const now = performance.now.bind(performance);
  /** A timer that has run this often is a loop, and will never be done. */
  const LOOP = 3;
  /** @type {Map<unknown, {delay: number, looping: boolean}>} */
  const waiting = new Map();
  /** @type {Map<string, number>} */
  const runs = new Map();
  let [frames, workers] = [0, false];

  /**
   * @template {(handler: TimerHandler, delay?: number) => number} S
   * @param {S} schedule
   * @param {boolean} repeats
   */
  const watched = (schedule, repeats) =>
    new Proxy(schedule, {
      apply(_, __, [callback, wanted, ...rest]) {
        if (typeof callback !== "function") return schedule(callback, wanted);
        const delay = Number(wanted) || 0;
        const kind = `${delay} ${Function.prototype.toString.call(callback).slice(0, 200)}`;
        const timer = { delay, looping: (runs.get(kind) ?? 0) >= LOOP };
        const id = schedule(() => {
          if (repeats) timer.looping = true;
          else waiting.delete(id);
          runs.set(kind, (runs.get(kind) ?? 0) + 1);
          callback.apply(window, rest);
        }, wanted);
        waiting.set(id, timer);
        return id;
      },
    });
  window.setTimeout = watched(setTimeout, false);
  window.setInterval = watched(setInterval, true);
  window.clearTimeout = window.clearInterval = (id) => {
    waiting.delete(id);
    clearTimeout(id);
  };
  window.requestAnimationFrame = (callback) => {
    frames++;
    return requestAnimationFrame(callback);
  };

  /**
   * @param {EventTarget} worker
   * @param {number} patience
   */
  function expectMessage(worker, patience) {
    const answered = () => waiting.delete(worker);
    workers = true;
    waiting.set(worker, { delay: 0, looping: false });
    worker.addEventListener("message", answered, { once: true });
    setTimeout(answered, patience);
  }
  Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
    apply(post, /** @type {Worker} */ worker, args) {
      expectMessage(worker, 1000);
      return Reflect.apply(post, worker, args);
    },
  });
  /** @type {Set<Response>} */
  const reading = new Set();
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
    now,
    /** The addresses of the replies whose bodies the page is waiting for. */
    reading: () => [...reading].map(({ url }) => url.slice(0, 500)),
    /** How many animation frames the page has asked for. */
    frames: () => frames,
    /** @param {number} horizon Timers longer than this are not waited for. */
    state(horizon) {
      const timers = [...waiting.values()];
      return {
        due: timers.some(({ delay, looping }) => !looping && delay <= horizon),
        /** The slowest loop that is quick enough to be an animation. */
        tick: Math.max(0, ...timers.filter(({ delay, looping }) => looping && delay < 150).map(({ delay }) => delay)),
        /** Whether anything at all is still to run. */
        alive: workers || timers.some(({ delay }) => delay <= 60_000),
      };
    },
    /** Resolves once a frame has been drawn and its observers have been told. */
    frame: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
    /** Resolves once the page has nothing more urgent to do. */
    idle: () => new Promise((resolve) => (requestIdleCallback ? requestIdleCallback(resolve, { timeout: 200 }) : setTimeout(resolve, 20))),
  };
}
