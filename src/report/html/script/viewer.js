// Opens a screenshot at full size, with its findings or beside its baseline.

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("viewer"));
const title = /** @type {HTMLElement} */ (document.getElementById("viewer-title"));
const body = /** @type {HTMLElement} */ (document.getElementById("viewer-body"));

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
const all = (selector, within = dialog) => [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];
const modes = all("[data-mode]");

/** The links that the arrows step through: those of the section from which the viewer was opened. */
let sequence = /** @type {HTMLElement[]} */ ([]);
let position = 0;
let mode = "findings";

/** @param {string} wanted */
function show(wanted) {
  const panes = all("[data-pane]");
  const shown = panes.find((pane) => pane.dataset.pane === wanted) ?? panes.at(-1);
  for (const pane of panes) pane.hidden = pane !== shown;
  for (const button of modes) {
    button.hidden = panes.length === 1 || !panes.some((pane) => pane.dataset.pane === button.dataset.mode);
    button.ariaPressed = String(button.dataset.mode === shown?.dataset.pane);
  }
  mode = wanted;
}

/** @param {string | undefined} key An issue's id, or a region. */
function point(key) {
  for (const mark of all("[data-mark]")) mark.classList.toggle("pointed", mark.dataset.mark === key);
  for (const pin of all("[data-point]")) pin.ariaPressed = String(pin.dataset.point === key);
  const [mark] = all(".pointed");
  show(/** @type {HTMLElement | null} */ (mark?.closest("[data-pane]"))?.dataset.pane ?? "findings");
  mark?.lastElementChild?.scrollIntoView({ block: "center" });
}

/**
 * @param {string | undefined} id
 * @param {string} what A mode, or an issue to point at.
 */
function open(id, what) {
  const template = document.getElementById(id ?? "");
  if (!(template instanceof HTMLTemplateElement)) return;
  title.textContent = template.dataset.title ?? "";
  body.replaceChildren(template.content.cloneNode(true));
  for (const image of all("[data-picture]")) {
    image.setAttribute("href", document.getElementById(image.dataset.picture ?? "")?.textContent ?? "");
  }
  for (const button of all("[data-step]")) button.hidden = sequence.length < 2;
  dialog.showModal();
  all("[data-close]")[0]?.focus();
  if (modes.some((button) => button.dataset.mode === what)) show(what);
  else point(what);
  history.replaceState(null, "", `#${id}`);
}

/** @param {HTMLElement} link */
function follow(link) {
  const kind = link.className;
  const peers = all("[data-view]", link.closest("section") ?? link).filter((peer) => peer.checkVisibility());
  const same = (/** @type {HTMLElement} */ peer) => peer.className === kind && (kind !== "button" || peer.dataset.show === link.dataset.show);
  sequence = peers.filter(same);
  position = sequence.indexOf(link);
  open(link.dataset.view, link.dataset.show ?? "findings");
}

/** @param {number} by */
function step(by) {
  if (sequence.length < 2) return;
  position = (position + by + sequence.length) % sequence.length;
  const { view, show: what } = sequence[position].dataset;
  open(view, what && !modes.some((button) => button.dataset.mode === what) ? what : mode);
}

/** @param {number} percent */
function slide(percent) {
  const range = /** @type {HTMLInputElement} */ (body.querySelector("input"));
  range.valueAsNumber = percent;
  all(".layers")[0].style.setProperty("--split", `${range.value}%`);
}

/** @param {PointerEvent} event */
function drag({ target, buttons, clientX }) {
  const layers = target instanceof Element ? target.closest(".layers")?.getBoundingClientRect() : undefined;
  if (layers && buttons === 1) slide((100 * (clientX - layers.left)) / layers.width);
}

function openAddress() {
  if (!location.hash.startsWith("#shot-")) return;
  sequence = [];
  open(location.hash.slice(1), "findings");
}

addEventListener("click", (event) => {
  const control = event.target instanceof Element ? event.target.closest("a, button") : null;
  if (!(control instanceof HTMLElement) || event.ctrlKey || event.metaKey) return;
  const { dataset } = control;
  if (dataset.view) {
    event.preventDefault();
    follow(control);
  } else if (dataset.mode) show(dataset.mode);
  else if (dataset.step) step(Number(dataset.step));
  else if (dataset.point) point(dataset.point);
  else if (control.matches("#viewer a[href^='#']")) dialog.close();
});

addEventListener("shortcut", (event) => {
  const { key } = /** @type {KeyboardEvent} */ (event);
  if (!dialog.open) return;
  if (modes[Number(key) - 1]?.hidden === false) modes[Number(key) - 1].click();
  if (document.activeElement instanceof HTMLInputElement) return;
  if (key === "ArrowLeft") step(-1);
  if (key === "ArrowRight") step(1);
});

body.addEventListener("input", ({ target }) => slide(/** @type {HTMLInputElement} */ (target).valueAsNumber));
body.addEventListener("pointerdown", drag);
body.addEventListener("pointermove", drag);
dialog.addEventListener("close", () => {
  if (!dialog.open && location.hash.startsWith("#shot-")) history.replaceState(null, "", "#/");
});
addEventListener("hashchange", openAddress);
openAddress();
