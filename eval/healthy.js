// Applications that are fit to ship. How much of what Sightline says about them is real?
import { join } from "node:path";

import { explored, healthyApplications } from "./applications.js";
import { ensureCaptured } from "./cases.js";
import { writeSheets } from "./crops.js";
import { labelled, listDoubtful, tally } from "./labels.js";
import { findingsIn } from "./snapshot.js";

/** @typedef {import("./labels.js").Labelled} Labelled */

const SEVERITIES = ["critical", "high", "medium", "low"];
/** This share of a rule's medium findings must be real. */
const PRECISION = 0.9;
/** The rules of these categories report a standard's verdict or an event, so they are not held to PRECISION. */
const NOT_HELD = ["contrast", "accessibility", "runtime"];

const blocks = (/** @type {Labelled} */ { severity }) => severity === "critical" || severity === "high";
const isAxe = (/** @type {Labelled} */ { rule }) => rule.startsWith("axe/");
const needsLabel = (/** @type {Labelled} */ one) => blocks(one) || (one.severity === "medium" && !isAxe(one));

/** @param {import("./run.js").Options} options */
export async function healthy({ names, rules, out, recapture }) {
  const applications = healthyApplications().filter(({ name }) => !names.length || names.some((part) => name.includes(part)));
  if (!applications.length) throw new Error(`No healthy application has "${names.join('" or "')}" in its name.`);
  const findings = [];
  let judged = 0;
  for (const application of applications) {
    try {
      await ensureCaptured(explored(application), { recapture });
      const found = await findingsIn(join(application.snapshots, "version"));
      findings.push(...found.filter(({ rule }) => !rules.length || rules.includes(rule)).map((one) => labelled(application.name, one)));
      judged++;
    } catch (error) {
      console.error(`${application.name} was not judged. ${error.message}`);
    }
  }
  const shown = rules.length ? findings : findings.filter(needsLabel);
  writeSheets(join(out, "healthy"), shown, findings);
  printTable(findings);
  listDoubtful(findings.filter(needsLabel));

  const grave = tally(findings.filter(blocks));
  const held = findings.filter(({ severity, category }) => severity === "medium" && !NOT_HELD.includes(category));
  const imprecise = [...new Set(held.map(({ rule }) => rule))].filter((rule) => {
    const { real, all } = tally(held.filter((one) => one.rule === rule));
    return real < PRECISION * all;
  });
  return [
    { figure: `Healthy applications judged: ${judged} of ${applications.length}`, goal: "all", met: judged === applications.length },
    { figure: `Their critical and high findings ${inWords(grave)}`, goal: "all", met: grave.real === grave.all },
    { figure: `Their medium findings, other than axe-core's, ${inWords(tally(findings.filter((one) => needsLabel(one) && !blocks(one))))}` },
    {
      figure: `Rules whose medium findings are under ${PRECISION * 100}% real: ${imprecise.join(", ") || "none"}`,
      goal: "none",
      met: !imprecise.length,
    },
  ];
}

/** @param {ReturnType<typeof tally>} counts */
function inWords({ real, all, unlabelled }) {
  return `that are real (model-labelled): ${real} of ${all}${unlabelled ? `, with ${unlabelled} unlabelled` : ""}`;
}

/** @param {Labelled[]} findings */
function printTable(findings) {
  const ruleOf = (/** @type {Labelled} */ one) => (isAxe(one) ? "axe/*" : one.rule);
  const row = (rule, severity, ...numbers) =>
    console.log(`  ${rule.padEnd(24)}${severity.padEnd(9)}${numbers.map((one) => String(one).padStart(11)).join("")}`);
  console.log("\nFindings on healthy applications (model-labelled)");
  row("Rule", "Severity", "Findings", "Real", "Not real", "Unlabelled", "Precision");
  for (const rule of new Set(findings.map(ruleOf).sort())) {
    for (const severity of SEVERITIES) {
      const { all, real, unreal, unlabelled } = tally(findings.filter((one) => ruleOf(one) === rule && one.severity === severity));
      if (all) row(rule, severity, all, real, unreal, unlabelled, unlabelled === all ? "-" : `${Math.floor((100 * real) / all)}%`);
    }
  }
}
