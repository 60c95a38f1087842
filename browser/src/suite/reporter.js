// The reporter. It says how every test ended, and which shots its last attempt took.

/** @import { FullConfig, FullResult, Suite, TestCase, TestError } from "@playwright/test/reporter" */
/** @import { Call, SuiteReport, TestEnding, TestReport } from "../protocol.js" */
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Redactor } from "../secrets/redact.js";
import { CALL_FILE, LEARNT_FILE, RUN, attemptFolder, readPlan, secretsOf } from "./plan.js";

export default class Reporter {
  #run = process.env.SIGHTLINE_TESTS ? beginRun() : undefined;
  /** @type {string[]} */
  #errors = [];
  /** @type {{config: FullConfig, suite: Suite} | undefined} */
  #begun;

  printsToStdio = () => false;

  /** @type {(config: FullConfig, suite: Suite) => void} */
  onBegin(config, suite) {
    this.#begun = { config, suite };
    if (isFocused(suite)) this.#errors.push("`.only` leaves the other tests out. Remove it.");
  }

  /** @param {TestError} error */
  onError(error) {
    this.#errors.push(firstLine(error));
  }

  /** @param {FullResult} result */
  onEnd({ status }) {
    if (!this.#run) return;
    const { plan, file } = this.#run;
    const { config, suite } = this.#begun ?? {};
    if (status === "interrupted" || status === "timedout") this.#errors.push(`Playwright ${status === "timedout" ? "ran out of time" : "was interrupted"}.`);
    const learnt = readFileSync(join(plan.plan.folder, LEARNT_FILE), { encoding: "utf8", flag: "a+" }).split("\n").slice(0, -1);
    const redactor = new Redactor([...secretsOf(plan), ...learnt.map((line) => JSON.parse(line))]);
    /** @type {SuiteReport} */
    const report = {
      shard: config?.shard ? `${config.shard.current}/${config.shard.total}` : null,
      errors: redactor.value(this.#errors),
      tests: (suite?.allTests() ?? []).map((test) => reportOn(test, plan.plan.folder, redactor)),
    };
    const draft = join(plan.plan.folder, `${process.env[RUN]}.draft`);
    writeFileSync(draft, JSON.stringify(report, (_, value) => (typeof value === "string" ? Buffer.from(value).toString() : value)));
    renameSync(draft, file);
  }
}

/** An empty report shows that Playwright began, and did not end. */
function beginRun() {
  const plan = readPlan();
  const file = join(plan.plan.folder, "reports", `${(process.env[RUN] = randomUUID())}.json`);
  writeFileSync(file, "");
  return { plan, file };
}

/**
 * Playwright does not say so in public. Where this cannot tell, the baseline's missing shots do.
 * @param {Suite | TestCase} entry
 * @returns {boolean}
 */
const isFocused = (entry) => Reflect.get(entry, "_only") === true || (entry.type !== "test" && entry.entries().some(isFocused));

/** The lines after the first quote the page, with what a mask would hide, and what was typed. @param {TestError} error */
const firstLine = ({ message, value }) => stripVTControlCharacters(message ?? value ?? "").trim().split("\n")[0].replace(/^Error: /, "");

/**
 * @param {TestCase} test
 * @returns {TestEnding}
 */
function endingOf(test) {
  const status = test.results.at(-1)?.status;
  if (status === undefined || status === "interrupted") return "unfinished";
  // A test is also skipped when one before it has failed, or one that it depends on.
  if (status === "skipped") return test.expectedStatus === "skipped" ? "skipped" : "unfinished";
  if (status !== test.expectedStatus) return "failed";
  if (status !== "passed") return "skipped";
  return test.outcome() === "flaky" ? "flaky" : "passed";
}

/**
 * @param {TestCase} test
 * @param {string} folder
 * @param {Redactor} redactor
 * @returns {TestReport}
 */
function reportOn(test, folder, redactor) {
  const [ending, last] = [endingOf(test), test.results.at(-1)];
  const [, project, ...titles] = test.titlePath();
  const attempt = join(folder, attemptFolder(test.id, last?.retry ?? 0));
  const names = ending !== "skipped" && existsSync(attempt) ? readdirSync(attempt).sort() : [];
  /** @type {Call[]} */
  const calls = names.map((name) => JSON.parse(readFileSync(join(attempt, name, CALL_FILE), "utf8")));
  const { file, line } = last?.error?.location ?? test.location;
  const error = ending === "failed" ? redactor.text(` at ${relative(process.cwd(), file)}:${line}: ${last?.error ? firstLine(last.error) : "it is marked to fail, and passed"}`) : null;
  return { id: test.id, title: redactor.text(`${titles.join(" › ")}${project ? ` [${project}]` : ""}`), ending, error, calls };
}
