// Hands a reader's decisions to the dashboard, or shows them with the commands that record them.

const summary = /** @type {HTMLDialogElement} */ (document.getElementById("decided"));
const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (summary.querySelector(selector));
const count = (/** @type {number} */ number, /** @type {string} */ noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** The shots that only accepting a certain change frees. @returns {[change: string, shots: string[]][]} */
const held = () => JSON.parse(summary.dataset.held ?? "[]");

/**
 * A shot is approved as a whole, so only if every change that it shows is accepted.
 * @param {ReviewedChange[]} changes
 */
function approvedShots(changes) {
  const accepted = new Set(changes.filter(({ decision }) => decision?.rejected === false).map(({ id }) => id));
  const needs = [...held(), ...changes.map(({ id, shots }) => /** @type {const} */ ([id, shots]))];
  const withheld = new Set(needs.flatMap(([id, shots]) => (accepted.has(id) ? [] : shots)));
  return [...new Set(changes.flatMap(({ shots }) => shots))].filter((shot) => !withheld.has(shot));
}

/**
 * @param {ReviewedChange[]} changes
 * @param {string[]} shots
 */
function commandsFor(changes, shots) {
  const quoted = (/** @type {string} */ text) => (/^[\w.,/+-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`);
  const { reviewName = "", namespace, run: number } = summary.dataset;
  const run = `${quoted(reviewName)}${namespace ? ` -n ${quoted(namespace)}` : ""} --run ${number}`;
  const because = (/** @type {string} */ text) => (text ? ` --comment ${quoted(text)}` : "");
  const rejections = changes.flatMap(({ id, decision }) => (decision?.rejected ? `sightline reject ${run} --change ${id}${because(decision.comment)}` : []));
  const remarks = changes.flatMap(({ words, decision }) => (decision?.comment && !decision.rejected ? `${words}: ${decision.comment}` : []));
  // Only the last entry is no rejection, and approving a whole run leaves the shots of any rejection out.
  const isWhole = changes.every(({ decision }) => decision?.rejected === false) && held().every(([id, some]) => !id && !some.length);
  const approval = `sightline approve ${run}${isWhole ? "" : ` --shot ${quoted(shots.join())}`}${because(remarks.join("; "))}`;
  return [...rejections, ...(shots.length ? [approval] : [])];
}

/** @param {ReviewedChange} change */
function rowOf({ words, shots, decision }) {
  const [row, badge, text] = ["li", "span", "span"].map((tag) => document.createElement(tag));
  [badge.className, badge.textContent] = !decision ? ["badge", "Left as it is"] : decision.rejected ? ["badge bad", "Reject"] : ["badge good", "Accept"];
  [text.className, text.textContent] = ["grow", [`${words}, on ${count(shots.length, "screenshot")}`, decision?.comment].filter(Boolean).join(". ")];
  row.append(badge, text);
  return row;
}

addEventListener("decided", ({ detail: changes }) => {
  const shots = approvedShots(changes);
  if (window.memory.dashboard?.mayApprove) return parent.postMessage(/** @satisfies {Told} */ ({ decided: { shots, decisions: window.memory.kept.decisions ?? {} } }), "*");
  const commands = commandsFor(changes, shots);
  part("ul").replaceChildren(...changes.map(rowOf));
  part("#effect").textContent = `This approves ${shots.length} of ${count(new Set(changes.flatMap((change) => change.shots)).size, "changed screenshot")}.`;
  part("#commands").hidden = !commands.length;
  part(".snippet code").textContent = commands.join("\n");
  summary.showModal();
  part(commands.length ? "a[href], [data-copy]" : "[data-close]").focus();
});
