// Firefox and WebKit give their own complaints about a page as `pageerror`, as if one of its scripts had thrown.

/** A reply that the page was not allowed to read. It may well have caught the failure. */
const FORBIDDEN = [/^Cross-Origin Request Blocked: .*? resource at ‘?(\S+?)’?\.? \(Reason: (?!CORS request did not succeed)/, /^(?:Fetch API|XMLHttpRequest|EventSource|Beacon API) cannot load (\S+) due to access control checks/];
/** What Chromium logs as an error too. The rest are warnings there, or echoes of failed requests. */
const LOGGED = /^Content-Security-Policy: (?!\(Report-Only)|integrity attribute|mixed active content/;
/** An exception begins with its name. A complaint is a sentence. */
const THROWN = /^(uncaught exception|[\w$.]*)(:|$)/;

/**
 * @param {import("../protocol.js").Browser} browser
 * @param {{name: string, message: string, stack?: string}} error
 * @returns {{kind: "exception" | "error" | "noise", text: string, forbidden?: string}} `forbidden` is a request's address.
 */
export function readPageError(browser, { name, message, stack = "" }) {
  const text = name ? `${name}: ${message}` : message;
  if (browser === "chromium") return { kind: "exception", text };
  // In WebKit, Playwright cuts the text at its first colon, which may be that of an address, and drops what follows it.
  const whole = browser === "webkit" ? text.replace(/ (https?): \/(?=[^/])/, " $1://") : text;
  const forbidden = FORBIDDEN.map((pattern) => pattern.exec(whole)?.[1]).find(Boolean);
  if (forbidden) return { kind: "error", text: whole, forbidden };
  if (browser === "webkit" || THROWN.test(text) || /\n\s+at |@\S+:\d+/.test(stack)) return { kind: "exception", text };
  return { kind: LOGGED.test(text) ? "error" : "noise", text };
}
