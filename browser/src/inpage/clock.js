/**
 * The page's clocks. They can be put forward, so that a page whose timer is run early finds that its time has come.
 *
 * A pinned date does not follow real time, which would make it differ between runs. It moves with the page's own timers
 * and animation frames, so that whatever is timed by it comes to an end.
 * @param {{fixedTime: number | null, skipsTime: boolean}} options
 */
export function steerClock({ fixedTime, skipsTime }) {
  /** What one animation frame adds to a pinned date. It is more than a real frame, so that animations end sooner. */
  const FRAME = 50;
  /** A script that reads a pinned date this often is waiting in a loop for it to move. */
  const READS_A_MILLISECOND = 5000;
  const [Real, realDate, realNow] = [Date, Date.now, performance.now.bind(performance)];
  let [ahead, sincePinned, reads, lastFrame] = [0, 0, 0, -1];

  const date = () => (fixedTime === null ? realDate() + Math.round(ahead) : fixedTime + sincePinned + Math.floor(reads++ / READS_A_MILLISECOND));

  /**
   * @param {object} owner
   * @param {string} name
   * @param {(real: () => any) => unknown} read
   */
  function replaceGetter(owner, name, read) {
    const real = Object.getOwnPropertyDescriptor(owner, name)?.get;
    Object.defineProperty(owner, name, {
      get() {
        return read(() => real?.call(this));
      },
    });
  }

  function replaceDates() {
    Real.now = date;
    window.Date = Real.prototype.constructor = new Proxy(Real, {
      construct: (_, args, target) => Reflect.construct(Real, args.length ? args : [date()], target),
      apply: () => new Real(date()).toString(),
    });

    const formats = Intl.DateTimeFormat.prototype;
    const toParts = formats.formatToParts;
    replaceGetter(formats, "format", (real) => (time = date()) => real()(time));
    formats.formatToParts = function (time = date()) {
      return toParts.call(this, time);
    };

    const temporal = Reflect.get(window, "Temporal");
    if (!temporal) return;
    const instant = () => temporal.Instant.fromEpochMilliseconds(date());
    const zoned = (zone = temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
    Object.assign(temporal.Now, { instant, zonedDateTimeISO: zoned });
    for (const kind of ["Date", "Time", "DateTime"]) {
      temporal.Now[`plain${kind}ISO`] = (/** @type {string} */ zone) => zoned(zone)[`toPlain${kind}`]();
    }
  }

  if (fixedTime !== null || skipsTime) replaceDates();
  if (skipsTime) {
    Performance.prototype.now = () => realNow() + ahead;
    // Frameworks drop an event that seems older than its listener.
    replaceGetter(Event.prototype, "timeStamp", (real) => real() + ahead);
  }

  return {
    realNow,
    now: () => realNow() + ahead,
    /** Puts the clocks forward, if they have not reached `time`. @param {number} time */
    reach: (time) => void (ahead = Math.max(ahead, time - realNow())),
    /** Returns a function that moves a pinned date to `delay` from now. @param {number} delay */
    later(delay) {
      const then = sincePinned + delay;
      return () => void (sincePinned = Math.max(sincePinned, then));
    },
    /** The page's time for the frame that really began at `time`. @param {number} time */
    frame(time) {
      if (time !== lastFrame) [lastFrame, sincePinned] = [time, sincePinned + FRAME];
      return time + ahead;
    },
  };
}
