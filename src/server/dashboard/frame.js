// Talks to the report in the frame: keeps its reader's choices, and puts their decisions into the approval's form.
// Nothing that a report says is trusted. It can only tick what the form lists, for a person to read and send.

const frame = () => document.querySelector("iframe");
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));

let greeted = false;

/** What holds for every report. @returns {Kept} */
const preferences = () => JSON.parse(localStorage.getItem("preferences") ?? "{}");

function showScheme() {
  const { scheme } = preferences();
  if (scheme) document.documentElement.dataset.scheme = scheme;
}

/** Keeps the decisions that a shared report's link brings, also while the visitor signs in. */
function takeOver() {
  const brought = new URLSearchParams(location.hash.slice(1));
  const decisions = [...brought].flatMap(([field, comment]) => {
    const [, choice, change] = /^(accept|reject):(.+)$/.exec(field) ?? [];
    return change ? [[change, { rejected: choice === "reject", comment }]] : [];
  });
  if (!decisions.length) return;
  const page = new URLSearchParams(location.search).get("next") ?? location.pathname;
  sessionStorage.setItem(page, JSON.stringify(/** @satisfies {Told} */ ({ kept: { decisions: Object.fromEntries(decisions) }, isHandedOver: true })));
  history.replaceState(null, "", location.pathname + location.search);
}

function greet() {
  /** @type {Told} */
  const { kept, address, isHandedOver = false } = JSON.parse(sessionStorage.getItem(location.pathname) ?? "{}");
  const mayApprove = document.getElementById("approval") !== null;
  // Whoever comes by a link wants what it leads to, and not the picture and the filters of an earlier visit.
  const isSameVisit = greeted || navigation?.type === "reload";
  const greeting = { kept: { ...(isSameVisit ? kept : { decisions: kept?.decisions }), ...preferences() }, address: isSameVisit ? address : undefined, mayApprove, isHandedOver };
  greeted = true;
  frame()?.contentWindow?.postMessage(/** @satisfies {Greeting} */ (greeting), "*");
  if (document.activeElement === document.body) frame()?.focus();
}

/** @param {Told} told */
function remember({ kept, address }) {
  localStorage.setItem("preferences", JSON.stringify({ scheme: kept?.scheme, mode: kept?.mode }));
  sessionStorage.setItem(location.pathname, JSON.stringify({ kept, address }));
  document.body.classList.toggle("viewing", String(address).startsWith("#shot-"));
  showScheme();
}

/**
 * @param {HTMLFormElement} form
 * @param {NonNullable<Told["decided"]>} decided
 */
function propose(form, { shots, decisions }) {
  for (const row of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-change]"))) {
    const decision = decisions[row.dataset.change ?? ""];
    if (!decision) continue;
    const [badge, comment, field] = /** @type {[HTMLElement, HTMLElement, HTMLInputElement]} */ ([...row.querySelectorAll(".badge, .soft, input")]);
    [badge.className, badge.textContent] = decision.rejected ? ["badge bad", "Reject"] : ["badge good", "Accept"];
    comment.textContent = field.value = decision.comment;
    field.name = `${decision.rejected ? "reject" : "comment"}:${row.dataset.change}`;
    field.disabled = row.hidden = false;
    row.parentElement?.removeAttribute("hidden");
  }
  const ticks = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name=shot]"))];
  for (const tick of ticks) tick.checked = shots.includes(tick.value);
  const isWhole = ticks.every(({ checked, dataset }) => checked && !("held" in dataset));
  /** @type {HTMLInputElement} */ (form.querySelector(isWhole ? "#all" : "#some")).checked = true;
  form.dispatchEvent(new Event("input", { bubbles: true }));
  form.showPopover();
  /** @type {HTMLElement} */ (form.querySelector("#confirm:enabled") ?? form.querySelector("button")).focus();
}

addEventListener("message", (/** @type {MessageEvent<Told>} */ { source, data }) => {
  if (source !== frame()?.contentWindow) return;
  const form = /** @type {HTMLFormElement | null} */ (document.querySelector("#approval:not(:popover-open)"));
  if (data.kept) remember(data);
  if (data.decided && form) propose(form, data.decided);
});
document.addEventListener("load", ({ target }) => target === frame() && greet(), true);
// Cancelling leads back to the report's keys.
addEventListener("toggle", ({ target, newState }) => target === document.getElementById("approval") && newState === "closed" && frame()?.focus(), true);
takeOver();
showScheme();
