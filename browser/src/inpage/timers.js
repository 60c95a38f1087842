/**
 * @typedef {object} Timer
 * @property {number} delay
 * @property {boolean} looping Whether it has run so often that it will never be done.
 * @property {boolean} [encore] Whether it is a loop that has been given one more turn.
 * @property {number} due When it is to run, by the page's clock.
 * @property {number} turn The same, by a clock that moves only when time is skipped, and so alike on every load.
 * @property {() => void} run
 * @property {number} [handle] The browser's own timer, unless this one is held.
 */

/**
 * Watches what a page has put off until later, and runs it early on request.
 *
 * With `skipsTime`, slow timers are held: they run only when `skip` is called. A carousel or a clock therefore ends in
 * the same state however long the page took to load. A timer that is set together with a request may be that request's
 * timeout, so it runs on time if the request is still unanswered.
 * @param {ReturnType<typeof import("./clock.js").steerClock>} clock
 * @param {ReturnType<typeof import("./answers.js").watchAnswers>} answers
 * @param {ReturnType<typeof import("./random.js").seedRandom>} chance
 * @param {{skipsTime: boolean}} options
 */
export function watchTimers(clock, answers, chance, { skipsTime }) {
  const { setTimeout, setInterval, clearTimeout, requestAnimationFrame, requestIdleCallback } = window;
  /** A timer that has run this often is a loop. */
  const LOOP = 3;
  /** A quicker loop is an animation, which has to run to its end. */
  const SLOW = 150;
  /** A loop this slow is a clock, and leaves a pinned date where it is. */
  const CLOCK = 1000;
  /** How many timers one call of `skip` may run. */
  const MOST_SKIPPED = 30;
  /** @type {Map<number | undefined, Timer>} */
  const waiting = new Map();
  /** @type {Map<string, number>} */
  const runs = new Map();
  let [frames, skipped, holds] = [0, 0, skipsTime];

  const sleep = (delay = 0) => new Promise((resolve) => setTimeout(resolve, delay));

  /**
   * @param {number} id
   * @param {Timer} timer
   */
  function watchAsTimeout(id, timer) {
    const requests = answers.presentTask();
    setTimeout(() => {
      if (!requests.open || waiting.get(id) !== timer || timer.handle !== undefined) return;
      skipped = Math.max(skipped, timer.turn);
      timer.run();
    }, timer.delay);
  }

  /** A loop may be waiting for what another timer brings, so each held one gets another turn after it. */
  function giveEncores() {
    for (const timer of waiting.values()) {
      if (timer.looping && timer.handle === undefined && timer.delay < CLOCK) Object.assign(timer, { looping: false, encore: true, turn: Math.max(timer.turn, skipped + 1) });
    }
  }

  /**
   * @template {(handler: TimerHandler, delay?: number) => number} S
   * @param {S} schedule
   * @param {boolean} repeats
   */
  const watched = (schedule, repeats) =>
    new Proxy(schedule, {
      apply(_, __, [callback, wanted, ...rest]) {
        if (typeof callback !== "function") return schedule(callback, wanted);
        const delay = Math.max(0, wanted | 0);
        const kind = `${delay} ${Function.prototype.toString.call(callback).slice(0, 200)}`;
        const id = setTimeout(() => {});
        clearTimeout(id);
        /** @param {boolean} looping */
        function arm(looping) {
          const moveDate = clock.later(repeats && delay >= CLOCK ? 0 : delay);
          const run = () => {
            if (repeats) arm(true);
            else waiting.delete(id);
            runs.set(kind, (runs.get(kind) ?? 0) + 1);
            moveDate();
            chance.within(delay, () => callback.apply(window, rest));
          };
          const handle = holds && delay >= SLOW ? undefined : setTimeout(run, delay);
          const timer = { delay, looping, due: clock.now() + delay, turn: skipped + delay, run, handle };
          waiting.set(id, timer);
          if (skipsTime && delay >= SLOW && !repeats && !looping) watchAsTimeout(id, timer);
        }
        arm((runs.get(kind) ?? 0) >= LOOP);
        return id;
      },
    });
  window.setTimeout = watched(setTimeout, false);
  window.setInterval = watched(setInterval, true);
  window.clearTimeout = window.clearInterval = (given) => {
    const id = Number(given);
    clearTimeout(waiting.get(id)?.handle ?? id);
    waiting.delete(id);
  };
  window.requestAnimationFrame = (callback) => {
    frames++;
    return requestAnimationFrame((time) => callback(clock.frame(time)));
  };

  /** @param {number} horizon */
  const worthWaitingFor = (horizon) => [...waiting.values()].filter(({ delay, looping }) => !looping && delay <= horizon);

  /**
   * @param {Timer} timer
   * @param {number} delay
   */
  function runIn(timer, delay) {
    clearTimeout(timer.handle);
    timer.handle = setTimeout(timer.run, delay);
  }

  return {
    now: clock.realNow,
    reading: answers.reading,
    /** How many animation frames the page has asked for. */
    frames: () => frames,
    /** @param {number} horizon Timers longer than this are not waited for. */
    state(horizon) {
      const timers = [...waiting.values()];
      return {
        due: answers.awaitsWorker() || worthWaitingFor(horizon).length > 0,
        /** The slowest loop that is quick enough to be an animation. */
        tick: Math.max(0, ...timers.filter(({ delay, looping }) => looping && delay < SLOW).map(({ delay }) => delay)),
        /** Whether anything at all is still to run. */
        alive: answers.hasWorkers() || timers.some(({ delay }) => delay <= 60_000),
      };
    },
    /**
     * Runs the timers of up to `horizon` in their order, until one makes a request or a change. Says how much time it passed.
     * @param {{horizon: number, early: boolean}} options Unless `early`, a timer runs only once it is really due.
     * @param {() => number} countChanges
     */
    async skip({ horizon, early }, countChanges) {
      const effects = () => answers.requests() + countChanges();
      const [from, before] = [skipped, effects()];
      for (let count = 0; count < MOST_SKIPPED && effects() === before && skipped - from <= horizon && !answers.awaitsWorker(); count++) {
        const [next, ...later] = worthWaitingFor(horizon).sort((a, b) => a.turn - b.turn);
        if (!next || (!early && clock.now() < next.due)) break;
        skipped = Math.max(skipped, next.turn);
        const batch = [next, ...later.filter(({ turn }) => turn === next.turn)];
        if (batch.some(({ encore, delay }) => !encore && delay >= SLOW)) giveEncores();
        for (const timer of batch) {
          clock.reach(timer.due);
          runIn(timer, 0);
        }
        await sleep();
      }
      return skipped - from;
    },
    /** Until `hold` is called, every timer runs in real time. */
    release() {
      holds = false;
      for (const timer of waiting.values()) if (timer.handle === undefined) runIn(timer, timer.due - clock.now());
    },
    /** @param {boolean} [always] Whether to hold them even where Sightline is not in charge of time. */
    hold(always = false) {
      holds = skipsTime || always;
      for (const timer of waiting.values()) if (holds && timer.delay >= SLOW) timer.handle = void clearTimeout(timer.handle);
    },
    /** Waits in real time. */
    sleep,
    /** Resolves once a frame has been drawn and its observers have been told. */
    frame: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
    /** Resolves once the page has nothing more urgent to do. */
    idle: () => new Promise((resolve) => (requestIdleCallback ? requestIdleCallback(resolve, { timeout: 200 }) : setTimeout(resolve, 20))),
  };
}
