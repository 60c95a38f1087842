// Opens a screenshot at full size, with its findings or beside its baseline.

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("viewer"));
const title = /** @type {HTMLElement} */ (document.getElementById("viewer-title"));
const body = /** @type {HTMLElement} */ (document.getElementById("viewer-body"));

/** The picture's width, in widths of the stage. The first fits it. */
const ZOOMS = ["", "2", "4"];

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
const all = (selector, within = dialog) => [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];
const [modes, links] = [all("[data-mode]"), all("[data-view]", document)];
const isMode = (/** @type {string | undefined} */ name) => modes.some((button) => button.dataset.mode === name);
const isOpenAddress = () => location.hash.startsWith("#shot-");

/** The links that the arrows step through: those of the section from which the viewer was opened. */
let sequence = /** @type {HTMLElement[]} */ ([]);
let position = 0;
/** The address of what was opened last, and whether the history is on its way back from it. */
let [address, leaving] = ["", false];

function scrollToMark() {
  const marks = all("[data-pane]:not([hidden]) .pointed");
  marks.at(-1)?.lastElementChild?.scrollIntoView({ block: "center", inline: "center" });
}

/** @param {string} wanted */
function show(wanted) {
  const panes = all("[data-pane]");
  const shown = panes.find((pane) => pane.dataset.pane === wanted) ?? panes.at(-1);
  for (const pane of panes) pane.hidden = pane !== shown;
  for (const button of modes) {
    button.hidden = panes.length === 1 || !panes.some((pane) => pane.dataset.pane === button.dataset.mode);
    button.ariaPressed = String(button.dataset.mode === shown?.dataset.pane);
  }
  window.memory.keep({ pane: wanted, ...(wanted !== "findings" && { mode: wanted }) });
  scrollToMark();
}

/**
 * @param {string | undefined} key An issue's id, or a region.
 * @param {string} [pane] By default, one that has the mark.
 */
function point(key, pane) {
  for (const mark of all("[data-mark]")) mark.classList.toggle("pointed", mark.dataset.mark === key);
  for (const pin of all("[data-point]")) pin.ariaPressed = String(pin.dataset.point === key);
  show(pane ?? (key?.startsWith("region-") ? (window.memory.kept.mode ?? "sides") : "findings"));
}

/** An entry of its own lets Back close the viewer. */
function showAddress() {
  if (isOpenAddress()) history.replaceState(history.state, "", address);
  else history.pushState({ isViewer: true }, "", address);
  window.memory.keep({});
}

/**
 * @param {string | undefined} id
 * @param {string} [pane]
 */
function open(id, pane) {
  const [template, link] = [document.getElementById(id ?? ""), sequence.at(position)];
  if (!(template instanceof HTMLTemplateElement)) return;
  title.textContent = template.dataset.title ?? "";
  body.replaceChildren(template.content.cloneNode(true));
  for (const image of all("[data-picture]")) {
    // The file that the report refers to did not come with it.
    image.addEventListener("error", () => image.parentElement?.nextElementSibling?.removeAttribute("hidden"));
    image.setAttribute("href", document.getElementById(image.dataset.picture ?? "")?.textContent ?? "");
  }
  for (const button of all("[data-step]")) button.hidden = sequence.length < 2;
  address = `#${id}`;
  if (!leaving) showAddress();
  window.memory.keep({ link: link && links.indexOf(link) });
  dispatchEvent(new CustomEvent("viewed", { detail: link }));
  dialog.showModal();
  all(".stage")[0].focus();
  point(link?.dataset.show, pane);
}

/**
 * Every link on a change's card leads to one of its places, and the arrows go on to those of the next change.
 * @param {HTMLElement} link
 * @param {string} [pane]
 */
function follow(link, pane) {
  const [card, section] = [link.closest(".change"), link.closest("section") ?? link];
  const peers = all("[data-view]", section);
  sequence = peers.filter((peer) => (card ? peer.matches(".place") : peer.className === link.className && peer.checkVisibility()));
  position = sequence.indexOf(card && !link.matches(".place") ? all(".place", card)[0] : link);
  if (position < 0) [sequence, position] = [[link], 0];
  open(link.dataset.view, pane ?? (isMode(link.dataset.show) ? link.dataset.show : undefined));
}

/** @param {number} by */
function step(by) {
  if (sequence.length < 2) return;
  position = (position + by + sequence.length) % sequence.length;
  const { view, show: key } = sequence[position].dataset;
  open(view, key ? undefined : window.memory.kept.pane);
}

function zoom() {
  const next = ZOOMS[(ZOOMS.indexOf(dialog.style.getPropertyValue("--zoom")) + 1) % ZOOMS.length];
  dialog.style.setProperty("--zoom", next);
  dialog.classList.toggle("zoomed", next !== "");
  scrollToMark();
}

/** @param {number} percent */
function slide(percent) {
  const range = /** @type {HTMLInputElement} */ (body.querySelector("input"));
  range.valueAsNumber = percent;
  all("[data-pane=slider]")[0].style.setProperty("--split", `${range.value}%`);
}

/** @param {PointerEvent} event */
function drag({ target, buttons, clientX, pointerType }) {
  const layers = target instanceof Element ? target.closest(".layers")?.getBoundingClientRect() : undefined;
  // A finger moves a picture that is zoomed.
  if (layers && buttons === 1 && !(pointerType === "touch" && dialog.matches(".zoomed"))) slide((100 * (clientX - layers.left)) / layers.width);
}

function followAddress() {
  const wasReopened = leaving && dialog.open;
  leaving = false;
  if (wasReopened) return showAddress();
  if (!isOpenAddress()) return dialog.close();
  const { link = -1, pane } = window.memory.kept;
  if (links[link]?.dataset.view === location.hash.slice(1)) return follow(links[link], pane);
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
  else if ("zoom" in dataset) zoom();
  else if ("notes" in dataset) control.ariaPressed = String(dialog.classList.toggle("with-notes"));
  else if (control.matches("#viewer a[href^='#']")) dialog.close();
});

addEventListener("shortcut", (event) => {
  const { key } = event;
  if (!dialog.contains(document.activeElement)) return;
  if (modes[Number(key) - 1]?.hidden === false) modes[Number(key) - 1].click();
  if (key === "z") zoom();
  if (document.activeElement instanceof HTMLInputElement || !["ArrowLeft", "ArrowRight"].includes(key)) return;
  step(key === "ArrowLeft" ? -1 : 1);
  event.preventDefault();
});

body.addEventListener("input", ({ target }) => slide(/** @type {HTMLInputElement} */ (target).valueAsNumber));
body.addEventListener("pointerdown", drag);
body.addEventListener("pointermove", drag);
dialog.addEventListener("close", () => {
  if (dialog.open || leaving || !isOpenAddress()) return;
  leaving = history.state?.isViewer === true;
  if (leaving) return history.back();
  history.replaceState(history.state, "", "#/");
  window.memory.keep({});
});
addEventListener("hashchange", followAddress);
addEventListener("recall", followAddress);
