// What the tests' workers and their reporter share.

/** @import { SuitePlan } from "../protocol.js" */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

/** The reporter sets this for its workers, so that a command can run Playwright more than once. */
export const RUN = "SIGHTLINE_TESTS_RUN";
export const CALL_FILE = "call.json";
/** The secrets that the workers have come across, a line of JSON each. It is never stored. */
export const LEARNT_FILE = "learnt.jsonl";

/** @returns {SuitePlan} */
export const readPlan = () => JSON.parse(readFileSync(process.env.SIGHTLINE_TESTS ?? "", "utf8"));

export const digest = (/** @type {string} */ text) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/**
 * The folder, within the plan's, for the calls of one attempt at a test.
 * @param {string} testId
 * @param {number} retry
 */
export const attemptFolder = (testId, retry) => `calls/${digest(`${process.env[RUN]} ${testId} ${retry}`)}`;

/**
 * Whether a value that no Secret holds is safe to take for one. A short or plain word would be struck from every page.
 * @param {string} value
 */
export const isTelling = (value) => value.length >= 8 && /[^\p{L}]/u.test(value);

/**
 * The values of the Secrets, and of the variables that are named like one.
 * @param {SuitePlan} suite
 */
export function secretsOf({ secretVariables }) {
  const isSecret = (/** @type {string} */ name, /** @type {string} */ value) => secretVariables.includes(name) || (/(PASS|PASSWD|PASSWORD|SECRET|TOKEN|_KEY)$/i.test(name) && isTelling(value));
  return Object.entries(process.env).flatMap(([name, value = ""]) => (isSecret(name, value) ? [value.trim()] : []));
}
