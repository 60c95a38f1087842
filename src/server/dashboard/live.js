// Keeps a page current: it asks the server for the page again, and swaps the parts that differ.

const { poll, events } = document.querySelector("main")?.dataset ?? {};
const RUN_EVENTS = ["queued", "started", "capturing", "captured", "reviewing", "completed", "failed"];

/** Each part as the server last sent it, so that focus and selection survive when nothing has changed. */
const sent = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));
const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
/** A connection that has died silently is given this long, in milliseconds. */
const PATIENCE = 15_000;
let latest = 0;
let timer = 0;

async function refresh() {
  const request = ++latest;
  const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => undefined);
  const html = await response?.text().catch(() => undefined);
  if (request !== latest) return;
  // The session has ended, or the review is gone or no longer this visitor's to see.
  if (response?.redirected || response?.status === 403 || response?.status === 404) return location.reload();
  offline.hidden = Boolean(response?.ok && html);
  for (const part of new DOMParser().parseFromString(html ?? "", "text/html").querySelectorAll("[data-live]")) {
    // A form that someone is filling in waits until it is closed.
    if (sent.get(part.id) === part.innerHTML || document.getElementById(part.id)?.querySelector(":popover-open")) continue;
    sent.set(part.id, part.innerHTML);
    document.getElementById(part.id)?.replaceWith(part);
  }
  schedule();
}

function schedule() {
  clearTimeout(timer);
  const seconds = document.querySelector("[data-expecting]") || !offline.hidden ? 1 : Number(poll);
  if (!document.hidden) timer = setTimeout(refresh, seconds * 1000);
}

/** @param {MessageEvent<string>} event */
function showProgress({ data }) {
  const { stage, detail, done, total } = JSON.parse(data);
  const [bar, step] = [document.querySelector("progress"), document.getElementById("step")];
  if (!bar || !step) return;
  if (total > 0) bar.value = done / total;
  else bar.removeAttribute("value");
  step.textContent = [stage, total > 0 && `${done} of ${total}`, detail].filter(Boolean).join(" · ");
}

/** @type {EventSource | undefined} */
let stream;

// A browser has six connections to a host, so tabs in the background must not hold them.
function follow() {
  stream?.close();
  if (!events || document.hidden) return;
  stream = new EventSource(events);
  stream.addEventListener("progress", showProgress);
  for (const name of RUN_EVENTS) stream.addEventListener(name, refresh);
}

// The notice of an action that was not taken is for this visit alone.
if (location.search.startsWith("?unsent=")) history.replaceState(null, "", location.pathname);

if (poll) {
  schedule();
  follow();
  addEventListener("offline", refresh);
  document.addEventListener("visibilitychange", () => {
    follow();
    if (!document.hidden) refresh();
  });
}
