// Measures the inspector against labelled pages and real applications. docs/inspector-evaluation.md has the method.
import { resolve } from "node:path";
import { parseArgs } from "node:util";

import { applications } from "./applications.js";
import { contrast } from "./contrast.js";
import { layout } from "./layout.js";

const PARTS = { layout, contrast, applications };
const USAGE = `usage: node eval/run.js DATA [--out DIR] [--only ${Object.keys(PARTS).join("|")}] [--rejudge]`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: "string", default: "target/eval" },
    only: { type: "string", multiple: true, default: Object.keys(PARTS) },
    // Judge the snapshots that are in --out again, with no browser.
    rejudge: { type: "boolean", default: false },
  },
});
if (positionals.length !== 1 || !values.only.every((name) => name in PARTS)) {
  console.error(USAGE);
  process.exit(2);
}

const options = { data: resolve(positionals[0]), out: resolve(values.out), rejudge: values.rejudge };
const results = [];
for (const name of values.only) results.push(...(await PARTS[name](options)));

console.log("\nSummary");
for (const { figure, goal, met } of results) {
  console.log(`  ${figure}${goal ? ` (goal: ${goal}; ${met ? "met" : "MISSED"})` : ""}`);
}
console.log(`Snapshots and crops are in ${options.out}`);
process.exitCode = results.some(({ goal, met }) => goal && !met) ? 1 : 0;
