// Steps through the changes that await a decision, and hands the decisions on.

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const cards = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-awaiting]"))];
const [bar, comment] = [part("deciding"), /** @type {HTMLInputElement} */ (part("comment"))];
const [viewer, summary] = /** @type {HTMLDialogElement[]} */ ([part("viewer"), part("decided")]);

/** The change that the viewer shows. @type {HTMLElement | undefined} */
let current;

const idOf = (/** @type {HTMLElement} */ card) => card.dataset.change ?? "";
const wordsOf = (/** @type {HTMLElement} */ card) => card.querySelector("h3")?.textContent ?? "";
/** @type {(card: HTMLElement) => string[]} */
const shotsOf = (card) => JSON.parse(card.dataset.awaiting ?? "[]");
const decisionOn = (/** @type {HTMLElement} */ card) => window.memory.kept.decisions?.[idOf(card)];
const count = (/** @type {number} */ number, /** @type {string} */ noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
/** What was rejected earlier stays so, unless someone goes to it and accepts it. */
const undecided = () => cards.filter((card) => !decisionOn(card) && !("rejected" in card.dataset));

/** @param {HTMLElement | undefined} card */
const open = (card) => /** @type {HTMLElement | null | undefined} */ (card?.querySelector(".place"))?.click();

/**
 * @param {HTMLElement} badge
 * @param {Decision | undefined} decision
 */
function label(badge, decision) {
  badge.textContent = !decision ? "Undecided" : decision.rejected ? "To reject" : "To accept";
  badge.classList.toggle("bad", decision?.rejected === true);
  badge.classList.toggle("good", decision?.rejected === false);
}

function showDecisions() {
  for (const card of cards) {
    const badge = /** @type {HTMLElement} */ (card.querySelector(".decision"));
    label(badge, decisionOn(card));
    badge.hidden = !decisionOn(card);
  }
  for (const button of bar.querySelectorAll("[data-decide]")) {
    button.ariaPressed = String(current !== undefined && decisionOn(current)?.rejected === (button.getAttribute("data-decide") === "reject"));
  }
}

/**
 * @param {HTMLElement} card
 * @param {boolean} rejected
 */
function decide(card, rejected) {
  const decision = { rejected, comment: card === current ? comment.value.trim() : "" };
  window.memory.keep({ decisions: { ...window.memory.kept.decisions, [idOf(card)]: decision } });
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
  decide(current, choice === "reject");
  // A rejection is of little use without its reason.
  if (choice === "reject" && !comment.value.trim()) comment.focus();
  else goOn();
}

/** A shot is approved as a whole, so only if every change that it shows is accepted. */
function approvedShots() {
  const held = new Set([...JSON.parse(summary.dataset.unproven ?? "[]"), ...cards.filter((card) => decisionOn(card)?.rejected !== false).flatMap(shotsOf)]);
  return [...new Set(cards.flatMap(shotsOf))].filter((shot) => !held.has(shot));
}

/** @param {string[]} shots */
function commandsFor(shots) {
  const quoted = (/** @type {string} */ text) => (/^[\w.,/+-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`);
  const run = `${quoted(summary.dataset.reviewName ?? "")} --run ${summary.dataset.run}`;
  const because = (/** @type {string} */ text) => (text ? ` --comment ${quoted(text)}` : "");
  const decided = cards.flatMap((card) => [decisionOn(card) ?? []].flat().map((decision) => ({ card, ...decision })));
  const rejections = decided.filter(({ rejected }) => rejected).map(({ card, comment }) => `sightline reject ${run} --change ${idOf(card)}${because(comment)}`);
  const remarks = decided.filter(({ rejected, comment }) => !rejected && comment).map(({ card, comment }) => `${wordsOf(card)}: ${comment}`);
  const isWhole = cards.every((card) => decisionOn(card)?.rejected === false && !("rejected" in card.dataset));
  const approval = `sightline approve ${run}${isWhole ? "" : ` --shot ${quoted(shots.join())}`}${because(remarks.join("; "))}`;
  return [...rejections, ...(shots.length ? [approval] : [])];
}

function finish() {
  const shots = approvedShots();
  if (window.memory.dashboard?.mayApprove) return parent.postMessage(/** @satisfies {Told} */ ({ decided: { shots, decisions: window.memory.kept.decisions ?? {} } }), "*");
  const rows = cards.filter((card) => decisionOn(card) || !("rejected" in card.dataset)).map((card) => {
    const [row, badge, words] = ["li", "span", "span"].map((tag) => document.createElement(tag));
    [badge.className, words.className] = ["badge", "grow"];
    label(badge, decisionOn(card));
    words.textContent = [`${wordsOf(card)}, on ${count(shotsOf(card).length, "screenshot")}`, decisionOn(card)?.comment].filter(Boolean).join(". ");
    row.append(badge, words);
    return row;
  });
  summary.querySelector("ul")?.replaceChildren(...rows);
  part("effect").textContent = `This approves ${shots.length} of ${count(new Set(cards.flatMap(shotsOf)).size, "changed screenshot")}.`;
  const commands = commandsFor(shots);
  part("commands").hidden = !commands.length;
  summary.querySelector(".snippet code")?.replaceChildren(commands.join("\n"));
  summary.showModal();
  /** @type {HTMLElement} */ (summary.querySelector(commands.length ? "[data-copy]" : "[data-close]")).focus();
}

addEventListener("viewed", ({ detail: link }) => {
  const card = cards.find((one) => one.contains(link ?? null));
  if (card !== current) comment.value = (card && decisionOn(card)?.comment) ?? "";
  current = card;
  bar.hidden = !card;
  if (!card) return;
  const places = [...card.querySelectorAll(".place")];
  part("deciding-words").textContent = wordsOf(card);
  part("deciding-place").textContent = `Change ${cards.indexOf(card) + 1} of ${cards.length} · screenshot ${places.findIndex((place) => place === link) + 1} of ${places.length}`;
  showDecisions();
});

addEventListener("click", ({ target }) => {
  const { dataset = {} } = (target instanceof Element ? target.closest("button") : null) ?? {};
  if ("review" in dataset) open(undecided()[0] ?? cards[0]);
  if ("finish" in dataset) finish();
  if ("decide" in dataset) choose(String(dataset.decide));
});

comment.addEventListener("input", () => current && decisionOn(current) && decide(current, decisionOn(current)?.rejected === true));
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
    for (const card of undecided()) decide(card, false);
    finish();
  } else return;
  event.preventDefault();
});

addEventListener("recall", showDecisions);
