// How a run goes, whichever host takes its steps. tests/cli/scenarios.test.js and e2e/scenarios.test.js run this table.
import assert from "node:assert/strict";
import { ONE_VIEWPORT, capture as visualCapture, configMap, secret } from "./sightline.js";
import { page } from "./site.js";

const node = (script) => ["node", "-e", script];
const saved = JSON.stringify(page("Saved"));

/** An application that does `onSave` when its form is sent, and knows nothing of GitHub. */
export const application = (onSave = `response.end(${saved})`) => node(`require("http").createServer((request, response) => {
  response.writeHead(request.url.startsWith("/github") ? 404 : 200, { "content-type": "text/html" });
  if (request.method === "POST") { ${onSave} } else response.end(${JSON.stringify(page(`<form method="post"><button>Save</button></form>`))});
}).listen(process.env.PORT ?? 8000)`);

const flows = [{ name: "save", pathPatterns: ["src/**"], steps: [{ click: { selector: "text=Save" } }] }];
const capture = { viewports: ONE_VIEWPORT, evidence: [], flows };
const migrate = (sql) => ({ statusCommand: node(`console.log("${sql}")`), applyCommand: node("") });
const model = { provider: "Command", command: node("") };

/** What the scenarios refer to. */
export const sources = [secret("github", { token: "ghp_stand-in" }), configMap("story", { "story.md": "# Story\n" })];

/**
 * `environment` completes an environment for the host, and `url` is a running `application()`.
 * `beside` are other resources that a scenario needs.
 * `ledger` is: how many things are left, whether the migration was applied, the flows that ran, and the cleanup.
 */
export const scenarios = ({ environment, url }) => [
  {
    name: "a cleanup that fails is recorded, and the run passes",
    spec: { capture, environment: environment({ command: application(), cleanup: { command: node("process.exit(1)"), confirm: true } }) },
    expected: { verdict: "pass", captured: true, ledger: [0, undefined, ["save"], "failed"] },
  },
  {
    name: "an application that dies of an exception fails with that exception",
    spec: { capture, environment: environment({ command: application(`response.end(${saved}, () => { throw new Error("no price") })`) }) },
    expected: { verdict: "fail", rules: ["server-exception"], captured: true, ledger: [0, undefined, ["save"], "none"] },
  },
  {
    name: "an application that dies without a word after its last reply has no verdict",
    spec: { capture, environment: environment({ command: application(`response.end(${saved}, () => process.exit(9))`) }) },
    expected: { reason: "EnvironmentFailed", captured: true, ledger: [0, undefined, ["save"], "none"] },
  },
  {
    name: "an application that dies inside a shell that lives on has no verdict",
    spec: { capture, environment: environment({ command: ["sh", "-c", '"$@"; sleep 600', "sh", ...application(`response.end(${saved}, () => process.exit(9))`)] }) },
    expected: { reason: "EnvironmentFailed", captured: true, ledger: [0, undefined, ["save"], "none"] },
  },
  {
    name: "an application that does not start leaves its migration in the ledger",
    spec: { capture, environment: environment({ command: node("process.exit(3)"), migrate: migrate("CREATE TABLE orders") }) },
    expected: { reason: "EnvironmentFailed", ledger: [0, true, [], "none"] },
  },
  {
    name: "a destructive migration is not applied",
    spec: { capture, environment: environment({ command: application(), migrate: migrate("DROP TABLE orders") }) },
    expected: { reason: "DestructiveMigration", ledger: [0, false, [], "none"] },
  },
  {
    name: "reviewers that cannot be asked stop the run before anything is captured",
    spec: { capture: { ...capture, target: { url } }, model, specFrom: { configMapKeyRef: { name: "story", key: "story.md" } } },
    expected: { reason: "InvalidInput" },
  },
  {
    name: "every flow runs when the pull request cannot be read",
    spec: {
      capture: { ...capture, target: { url } },
      pullRequest: { repository: "example/shop", number: 1, head: "a".repeat(40), apiUrl: `${url}/github`, tokenFrom: { secretKeyRef: { name: "github", key: "token" } } },
    },
    expected: { verdict: "pass", captured: true },
  },
  {
    name: "a captureRef is taken and judged",
    beside: [visualCapture({ ...capture, target: { url } }, "shared")],
    spec: { captureRef: { name: "shared" } },
    expected: { verdict: "pass", captured: true },
  },
  {
    name: "a captureRef that names nothing is reported",
    spec: { captureRef: { name: "absent" } },
    expected: { reason: "CaptureNotFound" },
  },
];

/** `run` and `ledger` are the run's files of those names, if it has them. */
export function check({ expected }, { run, ledger, reason = run.error?.reason }) {
  const seen = {
    verdict: run?.verdict ?? undefined,
    reason,
    rules: run?.issues.map(({ rule }) => rule) ?? [],
    captured: Boolean(run?.snapshot),
    ledger: ledger && [ledger.left.length, ledger.migrations?.applied, ledger.flows_that_may_have_left_data, ledger.cleanup],
  };
  const unless = { verdict: undefined, reason: undefined, rules: [], captured: false, ledger: undefined };
  assert.deepEqual(seen, { ...unless, ...expected }, `${JSON.stringify(seen)}: ${run?.summary}`);
  if (ledger) assert.deepEqual(ledger.removed, ledger.created);
}
