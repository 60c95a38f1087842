/**
 * Pins the date that the page sees. Timers and `performance.now` run on.
 * @param {number} time
 */
export function pinClock(time) {
  const Real = Date;
  Real.now = () => time;
  window.Date = Real.prototype.constructor = new Proxy(Real, {
    construct: (_, args, target) => Reflect.construct(Real, args.length ? args : [time], target),
    apply: () => new Real(time).toString(),
  });

  const formats = Intl.DateTimeFormat.prototype;
  const [format, toParts] = [Object.getOwnPropertyDescriptor(formats, "format")?.get, formats.formatToParts];
  Object.defineProperty(formats, "format", {
    get() {
      return (date = time) => format?.call(this)(date);
    },
  });
  formats.formatToParts = function (date = time) {
    return toParts.call(this, date);
  };

  const temporal = Reflect.get(window, "Temporal");
  if (!temporal) return;
  const instant = () => temporal.Instant.fromEpochMilliseconds(time);
  const zoned = (zone = temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
  Object.assign(temporal.Now, { instant, zonedDateTimeISO: zoned });
  for (const kind of ["Date", "Time", "DateTime"]) {
    temporal.Now[`plain${kind}ISO`] = (/** @type {string} */ zone) => zoned(zone)[`toPlain${kind}`]();
  }
}
