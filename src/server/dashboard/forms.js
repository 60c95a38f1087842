// Keeps the approval's button true to what the form would send, and sends each form once.

const count = (/** @type {number} */ number, /** @type {string} */ noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {HTMLFormElement} form */
function describe(form) {
  const [fields, button] = [new FormData(form), /** @type {HTMLButtonElement} */ (form.querySelector("#confirm"))];
  const [shots, rejected] = [fields.getAll("shot").length, [...fields.keys()].filter((name) => name.startsWith("reject:")).length];
  const parts = [shots && `approve ${count(shots, "screenshot")}`, rejected && `reject ${count(rejected, "change")}`].filter(Boolean);
  button.dataset.whole ??= button.textContent;
  button.textContent = fields.get("which") === "some" ? (parts.join(" and ") || "nothing is ticked").replace(/^./, (first) => first.toUpperCase()) : button.dataset.whole;
  button.disabled = fields.get("which") === "some" && !parts.length;
  form.querySelector("#all")?.toggleAttribute("disabled", rejected > 0);
}

/** @param {HTMLFormElement} form */
function clear(form) {
  form.reset();
  for (const part of form.querySelectorAll("#decisions, [data-change]")) part.toggleAttribute("hidden", true);
  for (const field of form.querySelectorAll("[data-change] input")) field.toggleAttribute("disabled", true);
  describe(form);
}

const approval = (/** @type {EventTarget | null} */ target) => /** @type {HTMLFormElement | null} */ (target instanceof Element ? target.closest("#approval") : null);

addEventListener("input", ({ target }) => {
  const form = approval(target);
  if (form) describe(form);
});
// Ticks that were cancelled must not come back unseen.
addEventListener(
  "beforetoggle",
  ({ target, newState }) => {
    const form = approval(target);
    if (form && newState === "closed") clear(form);
  },
  true,
);

/** @type {WeakSet<EventTarget>} */
let sent = new WeakSet();
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method === "post" && sent.has(form)) event.preventDefault();
  sent.add(form);
  // The visitor may stop the request, and try again.
  setTimeout(() => sent.delete(form), 5000);
});
addEventListener("pageshow", () => (sent = new WeakSet()));
// A key that is still held down from the report must not confirm.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
