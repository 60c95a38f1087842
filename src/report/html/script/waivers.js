// Writes one block of waivers for the findings that are ticked.

const tray = /** @type {HTMLFormElement | null} */ (document.getElementById("waivers"));
const ticks = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-waive]"))];

/** @param {HTMLFormElement} form */
function write(form) {
  const [ticked, fields] = [ticks.filter(({ checked }) => checked), new FormData(form)];
  const reason = String(fields.get("reason")).trim();
  // Quoted, or YAML would read some fingerprints as numbers. The block is indented to stand in `spec`.
  const entry = (/** @type {HTMLElement} */ { dataset }) =>
    `    - fingerprint: ${JSON.stringify(dataset.waive)}\n      reason: ${JSON.stringify(reason)}\n      until: "${form.dataset.until}"`;
  const [heading, snippet] = /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("h3, .snippet"));
  heading.textContent = `Waive ${ticked.length} finding${ticked.length === 1 ? "" : "s"} in the review's spec`;
  snippet.children[0].children[0].textContent = [...(fields.has("appended") ? [] : ["  waivers:"]), ...ticked.map(entry)].join("\n");
  snippet.hidden = /^(todo|tbd|\P{L}*)$/iu.test(reason);
  form.hidden = !ticked.length;
}

if (tray) {
  addEventListener("input", () => write(tray));
  tray.addEventListener("submit", (event) => event.preventDefault());
  tray.addEventListener("reset", () => {
    for (const tick of ticks) tick.checked = false;
    write(tray);
  });
}
