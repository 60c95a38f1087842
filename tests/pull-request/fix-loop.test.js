import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { review, workspace } from "../support/sightline.js";
import { environment, node, quick } from "./setup.js";

/** Reviews the application with `faults`. `mend` is the body of the fixer, which returns the faults that it leaves. */
async function loop(faults, mend, more) {
  const space = workspace();
  space.write("faults.txt", faults);
  const command = node(`
    const fs = require("fs");
    const run = JSON.parse(fs.readFileSync(process.env.SIGHTLINE_RUN));
    const say = (result) => fs.writeFileSync(process.env.SIGHTLINE_RESULT, JSON.stringify(result));
    for (const id of run.pass_if_fixed) fs.accessSync(process.env.SIGHTLINE_FINDINGS + "/crops/" + id + ".png");
    fs.writeFileSync("faults.txt", ((faults) => { ${mend} })(fs.readFileSync("faults.txt", "utf8").split(" ")).join(" "));`);
  const result = await space.run(review({ environment: await environment(), capture: quick(), fix: { command, ...more } }));
  return { ...result, space };
}

test("a fixer that succeeds ends the loop, with each iteration before and after", async () => {
  const { code, run, space, stderr } = await loop("alpha beta", "say({ cause: 'a typo' }); return faults.slice(1)");
  assert.deepEqual([code, run.pass_if_fixed, run.run, run.iteration, run.escalation], [0, [], 3, 3, null], stderr);
  assert.deepEqual(run.iterations.map(({ blocking }) => blocking.filter(({ fixed }) => fixed).length), [1, 1]);
  assert.equal(run.iterations[0].fix.cause, "a typo");
  for (const { before, after } of run.iterations.flatMap(({ blocking }) => blocking)) {
    assert.ok(existsSync(space.path("out", before)) && existsSync(space.path("out", after)));
  }
});

const escalations = [
  ["IterationsUsedUp", "return faults.slice(1)", { maxIterations: 2 }, /limit of 2 reviews/, 1],
  ["NothingFixed", "return faults", {}, /None of the blocking issues of run 1/, 2],
  ["NewBlockingIssue", "return ['beta', 'gamma']", {}, /brought VIS-003/, 2],
  ["DeeperCause", "say({ cause: 'Backend: the API sends no price' }); return faults.slice(1)", {}, /the API sends no price/, 1],
  ["FixerFailed", "console.error('out of credit'); process.exit(4)", {}, /exit status: 4. It said: out of credit/, 2],
];
for (const [reason, mend, more, cause, remaining] of escalations) {
  test(`the loop escalates with ${reason}`, async () => {
    const { code, run, stdout } = await loop("alpha beta", mend, more);
    assert.deepEqual([code, run.escalation.reason, run.escalation.iterations], [1, reason, 2]);
    assert.deepEqual([run.escalation.remaining, run.pass_if_fixed.length], [run.pass_if_fixed, remaining]);
    assert.match(run.escalation.root_cause, cause);
    assert.match(stdout, /Escalated after 2 reviews/);
  });
}

test("the loop escalates with ReviewFailed when the fix stops the application from starting", async () => {
  const { code, run } = await loop("alpha", "return ['unbootable']");
  assert.deepEqual([code, run.error.reason, run.escalation.reason, run.escalation.remaining], [2, "EnvironmentFailed", "ReviewFailed", ["VIS-001"]]);
});

test("runs are counted only from --restart-loop, and an escalation ends with its cause", async () => {
  const space = workspace();
  const resource = review({ environment: await environment(), capture: quick() });
  const attempt = async (faults, args) => {
    space.write("faults.txt", faults);
    const { run } = await space.run(resource, args);
    return [run.loop_driver, run.iteration, run.escalation?.reason];
  };
  assert.deepEqual(await attempt("alpha"), [null, 1, undefined]);
  assert.deepEqual(await attempt("alpha", ["--restart-loop"]), ["agent", 1, undefined]);
  assert.deepEqual(await attempt("alpha"), ["agent", 2, "NothingFixed"]);
  assert.deepEqual(await attempt("beta"), [null, 1, undefined]);
});
