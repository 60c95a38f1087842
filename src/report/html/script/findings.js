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
  if (control === "text") return finding.textContent.toLowerCase().includes(value.trim().toLowerCase());
  return JSON.parse(finding.dataset.facets ?? "")[control].includes(value);
}

/** @param {[string, FormDataEntryValue][]} choices */
function filter(choices) {
  const chosen = choices.filter(([, value]) => value);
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

addEventListener("hashchange", () => reveal(location.hash));
addEventListener("click", ({ target }) => {
  // A link to the address already shown makes no `hashchange`.
  const link = target instanceof Element ? target.closest("a[href^='#']") : null;
  if (link?.getAttribute("href") === location.hash) reveal(location.hash);
});

addEventListener("shortcut", (event) => {
  const { key } = /** @type {KeyboardEvent} */ (event);
  const focused = findings.find((finding) => finding === document.activeElement);
  if (document.querySelector("dialog[open]")) return;
  if (key === "j") move(1);
  else if (key === "k") move(-1);
  else if (key === "/") form?.querySelector("input")?.focus();
  else if (key === "Enter" && focused) focused.querySelector("a")?.click();
  else return;
  event.preventDefault();
});

reveal(location.hash);
