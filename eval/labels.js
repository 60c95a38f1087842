// Whether a finding is real. The labels are model-labelled: a model looked at each crop and said what it saw.
// labels/RULE.yaml has the maps `real` and `unreal`, each from "APPLICATION/PAGE CAUSE" to the reason.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "yaml";

import { root } from "../tests/support/sightline.js";

/**
 * @typedef {{ page: string, shot: string, file: string, box?: import("./bugs.js").Box }} Place
 * @typedef {{ rule: string, category: string, severity: string, cause: string, description: string, occurrences: Place[] }} Finding
 * @typedef {Finding & { key: string, label?: "real" | "unreal" }} Labelled
 */

const FOLDER = join(root, "eval/labels");
const LABELS = new Map(readdirSync(FOLDER).map((file) => [basename(file, ".yaml"), parse(readFileSync(join(FOLDER, file), "utf8"))]));

/**
 * A finding that several pages share is labelled once, under any of them.
 * @param {string} application
 * @param {Finding} finding
 * @returns {Labelled}
 */
export function labelled(application, finding) {
  const keys = finding.occurrences.map(({ page }) => `${application}/${page} ${finding.cause}`);
  for (const label of /** @type {const} */ (["unreal", "real"])) {
    const key = keys.find((one) => LABELS.get(finding.rule)?.[label]?.[one]);
    if (key) return { ...finding, key, label };
  }
  return { ...finding, key: keys[0] };
}

/** @param {Labelled[]} findings */
export function tally(findings) {
  const count = (/** @type {Labelled["label"]} */ label) => findings.filter((one) => one.label === label).length;
  return { all: findings.length, real: count("real"), unreal: count("unreal"), unlabelled: count(undefined) };
}

/** @param {Labelled[]} findings */
export function listDoubtful(findings) {
  for (const { label, severity, rule, key } of findings.filter(({ label }) => label !== "real")) {
    console.log(`  ${label ? "not real" : "UNLABELLED"}: ${severity} ${rule} ${key}`);
  }
}
