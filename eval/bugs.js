// Visual bugs that other projects shipped and then fixed. How many does Sightline find, and name?
//   node eval/bugs.js [NAME...] [--cases DIR] [--recapture] [--verbose]
import { cpSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { review, root, workspace } from "../tests/support/sightline.js";
import { casesIn, ensureCaptured } from "./cases.js";
import { findingsIn } from "./snapshot.js";

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {{ selector?: string, box?: Box }} Occurrence */
/** @typedef {{ rule: string, category: string, severity: string, description: string, measurement?: string, occurrences: Occurrence[] }} Finding */
/**
 * @typedef {object} Labels Written from the screenshots, before anyone looks at a finding.
 * @property {string} source The changelog line or the issue.
 * @property {string} kind The kind of defect, such as "cut off" or "overlap".
 * @property {string} sees What a user sees.
 * @property {[x: number, y: number, width: number, height: number][]} places Where, in the buggy screenshot.
 * @property {string[]} [categories] "accessibility" or "runtime", if the bug is of that kind.
 * @property {{ rule: string, says?: string, because: string }[]} [refused] Findings at the place that are not about it.
 * @property {boolean} [heldOut] The rules were written without this case.
 */
/** @typedef {import("./cases.js").Case<Labels>} Bug */
/** @typedef {{ bug: Bug, alone: Finding[], compared: Finding[], onRepair: Finding[] }} Score */

/** A finding is at a place if they share this much of the smaller of the two. Less is a neighbour that touches. */
const SHARED_AREA = 0.5;
const WAYS = /** @type {const} */ ([
  { way: "alone", words: "found with no baseline", goal: 0.7 },
  { way: "compared", words: "named with a baseline", goal: 0.9 },
]);

/**
 * @param {{ cases?: string, names?: string[], recapture?: boolean, verbose?: boolean }} [options]
 * @returns {Promise<{ figure: string, goal?: string, met?: boolean }[]>}
 */
export async function bugs({ cases = join(root, "eval/bugs"), names, recapture, verbose } = {}) {
  const scores = [];
  for (const bug of casesIn(cases, names)) {
    await ensureCaptured(bug, { recapture });
    scores.push(await score(bug, verbose));
  }
  const heldOut = scores.filter(({ bug }) => bug.heldOut);
  const found = WAYS.flatMap(({ way, words, goal }) => {
    const byRule = scores.flatMap((one) => [...new Set(one[way].map(({ rule }) => rule))]).sort();
    console.log(`\nBugs ${words}, by rule`);
    for (const rule of new Set(byRule)) console.log(`  ${rule}: ${byRule.filter((one) => one === rule).length}`);
    const hits = (/** @type {Score[]} */ some) => some.filter((one) => one[way].length).length;
    const figure = (/** @type {Score[]} */ some) => `${words}: ${hits(some)} of ${some.length}`;
    return [
      { figure: `Real bugs ${figure(scores)}`, goal: `${goal * 100}%`, met: hits(scores) >= goal * scores.length },
      ...(heldOut.length ? [{ figure: `Of those, held-out bugs ${figure(heldOut)}` }] : []),
    ];
  });
  const blamed = scores.filter(({ onRepair }) => onRepair.length).length;
  return [...found, { figure: `Fixes reported as regressions: ${blamed} of ${scores.length}`, goal: "0", met: !blamed }];
}

/**
 * Prints the findings that count, so that a reader can confirm them. `verbose` adds those that do not.
 * @param {Bug} bug
 * @param {boolean} [verbose]
 * @returns {Promise<Score>}
 */
async function score(bug, verbose) {
  const [buggy, fixed, changes, repair] = await Promise.all([
    findingsIn(join(bug.snapshots, "buggy")),
    findingsIn(join(bug.snapshots, "fixed")),
    compare(bug, ["fixed", "buggy"]),
    compare(bug, ["buggy", "fixed"]),
  ]);
  const added = without(buggy, fixed);
  const alone = added.filter((finding) => isAbout(bug, finding));
  const regressions = changes.filter((finding) => finding.rule.startsWith("regression") && isAbout(bug, finding));

  const outcome = alone.length ? "found" : regressions.length ? "named only with a baseline" : "MISSED";
  console.log(`\n${bug.name} (${bug.kind}${bug.heldOut ? ", held out" : ""}): ${outcome}\n  ${bug.sees}`);
  const counted = [...alone, ...regressions];
  for (const finding of verbose ? [...added, ...changes] : counted) {
    console.log(`  ${counted.includes(finding) ? "+" : "-"} ${finding.severity} ${finding.rule}: ${finding.description}`);
  }
  const onRepair = repair.filter(({ rule }) => rule.startsWith("regression"));
  for (const { rule, description } of onRepair) console.log(`  ! the fix gets ${rule}: ${description}`);
  return { bug, alone, compared: counted, onRepair };
}

/**
 * What the comparison says of the second release when the first is the baseline.
 * @param {Bug} bug
 * @param {("fixed" | "buggy")[]} releases
 * @returns {Promise<Finding[]>}
 */
async function compare(bug, releases) {
  const space = workspace();
  cpSync(join(bug.snapshots, "store"), space.path(".sightline"), { recursive: true });
  let issues = [];
  for (const name of releases) {
    const { run, stderr } = await space.run(review({ captureRef: { name } }), ["--stored-snapshot"]);
    if (!run?.verdict || run.error) throw new Error(`${bug.name} ${bug[name]} got no verdict:\n${stderr}`);
    issues = run.issues;
  }
  return issues.filter(({ rule }) => rule === "visual-change" || rule.startsWith("regression"));
}

/**
 * The findings, less what `others` have too under the same rule and severity: in the same words, or at the same element
 * by the same measure. One element can be out of line in two ways.
 * @param {Finding[]} findings
 * @param {Finding[]} others
 */
function without(findings, others) {
  return findings.flatMap((finding) => {
    const alike = others.filter(({ rule, severity }) => rule === finding.rule && severity === finding.severity);
    if (alike.some(({ description }) => description === finding.description)) return [];
    const measure = (/** @type {Finding} */ { measurement }) => measurement?.replace(/[\d.]+/g, "");
    const measuredAlike = alike.filter((other) => measure(other) === measure(finding));
    const known = new Set(measuredAlike.flatMap(({ occurrences }) => occurrences.map(({ selector }) => selector)));
    const occurrences = finding.occurrences.filter(({ selector }) => !known.has(selector));
    return occurrences.length ? [{ ...finding, occurrences }] : [];
  });
}

/**
 * @param {Bug} bug
 * @param {Finding} finding
 */
function isAbout({ places, categories = [], refused = [] }, { rule, category, description, occurrences }) {
  if ((rule.startsWith("axe/") || category === "runtime") && !categories.includes(category)) return false;
  if (refused.some((one) => one.rule === rule && description.includes(one.says ?? ""))) return false;
  return occurrences.some(({ box }) => box && places.some((place) => isAt(place, box)));
}

/**
 * @param {Labels["places"][number]} place
 * @param {Box} box
 */
function isAt([x, y, width, height], box) {
  // What has collapsed to a line or a point is still somewhere.
  const [boxWidth, boxHeight] = [Math.max(1, box.width), Math.max(1, box.height)];
  const across = Math.min(x + width, box.x + boxWidth) - Math.max(x, box.x);
  const down = Math.min(y + height, box.y + boxHeight) - Math.max(y, box.y);
  return across > 0 && down > 0 && across * down >= SHARED_AREA * Math.min(width * height, boxWidth * boxHeight);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { cases: { type: "string" }, recapture: { type: "boolean" }, verbose: { type: "boolean" } },
  });
  const results = await bugs({ ...values, names: positionals });
  console.log(`\n${results.map(({ figure }) => figure).join("\n")}`);
}
