// Measures the inspector's precision and recall. docs/inspector-evaluation.md has the method.
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";

import { bugs } from "./bugs.js";
import { contrast } from "./contrast.js";
import { healthy } from "./healthy.js";
import { injected } from "./injected.js";
import { layout } from "./layout.js";
import { quiet } from "./quiet.js";

/** @typedef {{ names: string[], rules: string[], data?: string, out: string, recapture?: boolean, verbose?: boolean, brief?: boolean, load: string }} Options */

const PARTS = { healthy, bugs, injected, layout, contrast, quiet };
const NEED_DATA = ["layout", "contrast"];
const HAVE_NAMES = ["healthy", "bugs", "quiet"];
const USAGE = `usage: node eval/run.js [${Object.keys(PARTS).join("|")}] [NAME...] [OPTION...]

  NAME         only the healthy applications or the bugs with this in their name
  --rule RULE  only this rule's findings on healthy applications, with its low ones on the sheets; may be repeated
  --data DIR   the public labelled pages, for layout and contrast
  --recapture  capture again, in place of the stored snapshots
  --verbose    also list the findings that are not about a bug
  --brief      for quiet, only two pages of each application, at one viewport
  --load N     for quiet, how many cores to keep busy (default: all)
  --out DIR    where crops and contact sheets go (default: target/eval)`;

/** @param {string} problem */
function refuse(problem) {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function parse() {
  const options = {
    rule: { type: "string", multiple: true, default: [] },
    data: { type: "string" },
    recapture: { type: "boolean" },
    verbose: { type: "boolean" },
    brief: { type: "boolean" },
    load: { type: "string", default: String(availableParallelism()) },
    out: { type: "string", default: "target/eval" },
  };
  try {
    return parseArgs({ allowPositionals: true, options });
  } catch (error) {
    return refuse(error.message);
  }
}

const { values, positionals } = parse();
const [part, ...names] = positionals;
if (part && !Object.hasOwn(PARTS, part)) refuse(`There is no part "${part}".`);
if (NEED_DATA.includes(part) && !values.data) refuse(`The part "${part}" needs --data.`);
if (names.length && !HAVE_NAMES.includes(part)) refuse(`The part "${part}" takes no names.`);
if (values.rule.length && part !== "healthy") refuse('Only the part "healthy" takes --rule.');

const options = { ...values, names, rules: values.rule, out: resolve(values.out) };
// The part "quiet" captures everything anew, so it runs only by name.
const parts = part ? [part] : Object.keys(PARTS).filter((name) => name !== "quiet" && (values.data || !NEED_DATA.includes(name)));
const results = [];
for (const name of parts) results.push(...(await PARTS[name](options)));

console.log("\nSummary");
for (const { figure, goal, met } of results) {
  console.log(`  ${figure}${goal ? ` (goal: ${goal}; ${met ? "met" : "MISSED"})` : ""}`);
}
console.log(`Crops and contact sheets are in ${options.out}`);
process.exitCode = results.some(({ goal, met }) => goal && !met) ? 1 : 0;
