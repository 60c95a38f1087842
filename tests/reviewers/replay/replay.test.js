// Three runs of one shop, with replies that a model wrote to the real requests. README.md says how to record them.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { freePort } from "../../support/apps/process.js";
import { review, root, workspace } from "../../support/sightline.js";

const here = join(root, "tests/reviewers/replay");

test("over an unrelated change and a partial fix, ids hold and only the true fix shows as fixed", async () => {
  const work = workspace();
  cpSync(join(here, "app"), work.path("app"), { recursive: true });
  work.write("package.json", `{"type": "module"}`);
  const spec = {
    environment: { command: [process.execPath, "app/server.js"], port: await freePort() },
    capture: { viewports: [{ name: "desktop", width: 900, height: 600 }], pages: [{ name: "home", path: "/" }, { name: "cart", path: "/cart" }, { name: "account", path: "/account" }] },
    baseline: { compareTo: "None" },
    model: { provider: "Command", command: [process.execPath, join(here, "model.js")], timeout: "2h" },
    reviewers: [{ name: "product-qa" }, { name: "security-auditor" }],
    criteria: ["The cart's total is the sum of its rows.", "Each tea has the same price in the cart as on the home page."],
    source: { folder: "app" },
  };
  async function after(name, ...edits) {
    for (const [file, from, to] of edits) work.write(`app/${file}`, work.text("app", file).replace(from, to));
    const { run, stderr } = await work.run(review(spec), [], { env: { REPLAY_RUN: name } });
    assert.deepEqual([run?.verdict, run?.unchecked], ["fail", []], stderr);
    return run;
  }
  const ids = (issues) => issues.map(({ id }) => id).sort();
  const verified = (run) => run.issues.filter(({ standing }) => standing !== "unverified");
  const blockingAt = (run, selector) => ids(run.issues.filter((issue) => issue.standing === "blocking" && issue.occurrences.some((at) => at.selector === selector)));

  const first = await after("first");
  const [total, password] = ["p#total", "p#password"].map((selector) => blockingAt(first, selector));
  assert.deepEqual([total.length, password.length], [1, 1], "each defect is one issue, whoever saw it");

  // The footer is on every page, so each is reviewed again.
  const second = await after("unrelated", ["server.js", "Prices as of", "Prices include tax, as of"]);
  assert.deepEqual([second.fixed, ids(verified(first)).filter((id) => !ids(second.issues).includes(id))], [[], []]);

  // The total is mended. The password only gets another label.
  const third = await after("fix", ["cart.js", "at = 1", "at = 0"], ["account.js", "Password:", "Sign-in phrase:"]);
  assert.deepEqual([ids(third.fixed), blockingAt(third, "p#password")], [total, password]);
});
