// Filters the findings, and moves among them by key and by link.

const form = /** @type {HTMLFormElement | null} */ (document.getElementById("filters"));
const findings = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".finding"))];

/**
 * @param {HTMLElement} finding
 * @param {string} control
 * @param {string} value
 */
function matches(finding, control, value) {
  if (control === "new") return "new" in finding.dataset;
  if (control === "text") return value.toLowerCase().split(/\s+/).every((word) => finding.dataset.words?.includes(word));
  return JSON.parse(finding.dataset.facets ?? "")[control].includes(value);
}

/** @param {[string, FormDataEntryValue][]} choices */
function filter(choices) {
  const chosen = choices.filter(([, value]) => value);
  window.memory.keep({ filters: Object.fromEntries(chosen.map(([control, value]) => [control, String(value)])) });
  for (const finding of findings) {
    finding.hidden = !chosen.every(([control, value]) => matches(finding, control, String(value)));
  }
  for (const group of /** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll(".alike"))) {
    group.hidden = !group.querySelector(".finding:not([hidden])");
    group.open = chosen.length > 0;
  }
  const status = /** @type {HTMLElement} */ (document.getElementById("shown"));
  status.hidden = chosen.length === 0;
  status.children[0].textContent = `Showing ${findings.filter((finding) => !finding.hidden).length} of ${findings.length}`;
}

/** @param {string} hash */
function reveal(hash) {
  const finding = findings.find(({ id }) => `#${id}` === hash);
  if (!finding) return;
  if (finding.hidden) form?.reset();
  finding.closest("details")?.toggleAttribute("open", true);
  finding.focus({ preventScroll: true });
  finding.scrollIntoView();
}

/** @param {1 | -1} step */
function move(step) {
  const shown = findings.filter((finding) => !finding.hidden);
  const current = shown.findIndex((finding) => finding.contains(document.activeElement));
  const next = shown[current < 0 ? 0 : current + step];
  if (next) location.replace(`#${next.id}`);
}

form?.addEventListener("input", () => filter([...new FormData(form)]));
form?.addEventListener("reset", () => filter([]));
form?.addEventListener("submit", (event) => event.preventDefault());
form?.addEventListener("keydown", (event) => {
  if (!(event.target instanceof HTMLInputElement) || !["Enter", "Escape"].includes(event.key)) return;
  // Escape would empty the box, and Enter would go on to open the finding.
  event.preventDefault();
  event.stopPropagation();
  event.target.blur();
  if (event.key === "Enter") move(1);
});

addEventListener("recall", () => {
  const filters = window.memory.kept.filters ?? {};
  for (const control of form?.querySelectorAll("input, select") ?? []) {
    const field = /** @type {HTMLInputElement} */ (control);
    if (field.type === "checkbox") field.checked = field.name in filters;
    else field.value = filters[field.name] ?? "";
  }
  if (form) filter([...new FormData(form)]);
  // The reader has filtered since following that link.
  if (!document.getElementById(location.hash.slice(1))?.hidden) reveal(location.hash);
});
// Closing a screenshot leaves the reader where it was opened.
addEventListener("hashchange", ({ oldURL }) => oldURL.includes("#shot-") || reveal(location.hash));
addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a[href^='#']") : null;
  if (link?.hasAttribute("data-unfiltered")) form?.reset();
  // A link to the address already shown makes no `hashchange`.
  if (link) setTimeout(() => reveal(location.hash));
});

addEventListener("shortcut", (event) => {
  const { key } = event;
  const focused = findings.find((finding) => finding === document.activeElement);
  if (document.querySelector("dialog[open]")) return;
  if (key === "j") move(1);
  else if (key === "k") move(-1);
  else if (key === "/") form?.querySelector("input")?.focus();
  else if (key === "Enter" && focused) focused.querySelector("a")?.click();
  else return;
  event.preventDefault();
});
