// Steps through the changes that await a decision.

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const cards = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-awaiting]"))];
const [bar, comment] = [part("deciding"), /** @type {HTMLInputElement} */ (part("comment"))];
const [viewer, summary] = /** @type {HTMLDialogElement[]} */ ([part("viewer"), part("decided")]);

/** The change that the viewer shows. @type {HTMLElement | undefined} */
let current;

const idOf = (/** @type {HTMLElement} */ card) => card.dataset.change ?? "";
const wordsOf = (/** @type {HTMLElement} */ card) => card.dataset.words ?? "";
const decisionOn = (/** @type {HTMLElement} */ card) => window.memory.kept.decisions?.[idOf(card)];
/** What was rejected earlier stays so, unless someone goes to it and accepts it. */
const undecided = () => cards.filter((card) => !decisionOn(card) && !("rejected" in card.dataset));

/** @param {HTMLElement | undefined} card */
const open = (card) => /** @type {HTMLElement | null | undefined} */ (card?.querySelector(".place"))?.click();

function showDecisions() {
  for (const card of cards) {
    const badge = /** @type {HTMLElement} */ (card.querySelector(".decision"));
    [badge.className, badge.textContent] = decisionOn(card)?.rejected ? ["badge decision bad", "To reject"] : ["badge decision good", "To accept"];
    badge.hidden = !decisionOn(card);
  }
  for (const button of bar.querySelectorAll("[data-decide]")) {
    button.ariaPressed = String(current !== undefined && decisionOn(current)?.rejected === (button.getAttribute("data-decide") === "reject"));
  }
}

/**
 * @param {HTMLElement[]} chosen
 * @param {boolean} rejected
 */
function decide(chosen, rejected) {
  const made = chosen.map((card) => [idOf(card), { rejected, comment: card === current ? comment.value.trim() : "" }]);
  window.memory.keep({ decisions: { ...window.memory.kept.decisions, ...Object.fromEntries(made) } });
  showDecisions();
}

function goOn() {
  const left = undecided();
  const next = left.find((card) => current && cards.indexOf(card) > cards.indexOf(current)) ?? left[0];
  if (next) open(next);
  else finish();
}

/** @param {string} choice */
function choose(choice) {
  if (!current) return;
  decide([current], choice === "reject");
  // A rejection is of little use without its reason.
  if (choice === "reject" && !comment.value.trim()) comment.focus();
  else goOn();
}

function finish() {
  const changes = cards.map((card) => ({ id: idOf(card), words: wordsOf(card), shots: JSON.parse(card.dataset.awaiting ?? "[]"), decision: decisionOn(card) }));
  dispatchEvent(new CustomEvent("decided", { detail: changes }));
}

addEventListener("viewed", ({ detail: link }) => {
  const card = cards.find((one) => one.contains(link ?? null));
  if (card !== current) comment.value = (card && decisionOn(card)?.comment) ?? "";
  current = card;
  bar.hidden = !card;
  if (!card) return;
  const places = [...card.querySelectorAll(".place")];
  part("deciding-words").textContent = `${"rejected" in card.dataset ? "Rejected earlier: " : ""}${wordsOf(card)}`;
  part("deciding-place").textContent = `Change ${cards.indexOf(card) + 1} of ${cards.length} · screenshot ${places.findIndex((place) => place === link) + 1} of ${places.length}`;
  showDecisions();
});

addEventListener("click", ({ target }) => {
  const { dataset = {} } = (target instanceof Element ? target.closest("button") : null) ?? {};
  if ("review" in dataset) open(undecided()[0] ?? cards[0]);
  if ("finish" in dataset) finish();
  if ("decide" in dataset) choose(String(dataset.decide));
});

comment.addEventListener("input", () => current && decisionOn(current) && decide([current], decisionOn(current)?.rejected === true));
comment.addEventListener("keydown", (event) => {
  if (!current || event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  /** @type {HTMLElement | null} */ (viewer.querySelector(".stage"))?.focus();
  if (event.key === "Enter" && decisionOn(current)) goOn();
});

addEventListener("shortcut", (event) => {
  const { key, repeat } = event;
  // A key that is held down must not accept what nobody has seen.
  if (!cards.length || summary.open || repeat) return;
  if (key === "r") open(undecided()[0] ?? cards[0]);
  else if (!viewer.open || !current) return;
  else if (key === "y" || key === "n") choose(key === "y" ? "accept" : "reject");
  else if (key === "j" || key === "k") open(cards[cards.indexOf(current) + (key === "j" ? 1 : -1)]);
  else if (key === "c") comment.focus();
  else if (key === "f") finish();
  else if (key === "Y") {
    decide(undecided(), false);
    finish();
  } else return;
  event.preventDefault();
});

addEventListener("recall", () => {
  // What has been recorded since is no longer to be decided.
  const left = cards.filter((card) => decisionOn(card) && !(decisionOn(card)?.rejected && "rejected" in card.dataset));
  window.memory.keep({ decisions: Object.fromEntries(left.map((card) => [idOf(card), /** @type {Decision} */ (decisionOn(card))])) });
  showDecisions();
  if (window.memory.dashboard?.isHandedOver && left.length) finish();
});
