// On a laptop, a pull request is run from a worktree of its head.
import assert from "node:assert/strict";
import { existsSync, realpathSync } from "node:fs";
import { test } from "node:test";
import { HEAD, github } from "../support/github.js";
import { review, workspace } from "../support/sightline.js";
import { SERVER, commit, environment, git, node, quick, serverChange, token } from "./setup.js";

async function reviewer(space, head) {
  const { state, pullRequest } = await github({ files: [serverChange], head }, space);
  const run = async (more, capture = quick()) => {
    const spec = { environment: await environment({ command: [process.execPath, SERVER], ...more }), capture };
    return space.run([review({ ...spec, pullRequest: { ...pullRequest, commitStatus: {} } }), token]);
  };
  return { state, run };
}

const worktrees = (space) => git(space, "worktree", "list").split("\n").length - 1;

function assertRemoved(space) {
  const { created, removed, left } = space.json("out/ledger.json");
  const [, folder] = /^worktree (.+) of \w{40}$/.exec(created[0]);
  assert.deepEqual([removed, left, existsSync(folder), worktrees(space)], [created, [], false, 0]);
}

test("the commit is reviewed, whatever the working folder holds, and that is left as it was", async () => {
  const space = workspace();
  const head = commit(space, "alpha");
  commit(space, "");
  space.write(SERVER, "process.exit(1) // half done");
  const { state, run } = await reviewer(space, head);
  // An absolute path into the checkout is turned to the worktree too.
  const command = [process.execPath, realpathSync(space.path(SERVER))];
  const setupCommand = node(`require("fs").appendFileSync("faults.txt", " beta")`);
  const result = await run({ command, setupCommand });

  assert.deepEqual([result.code, result.run.counts.blocking, state.statuses[0].state], [1, 2, "failure"], result.stderr);
  assert.deepEqual([space.text("faults.txt"), space.text(SERVER)], ["", "process.exit(1) // half done"]);
  assertRemoved(space);
});

test("the worktree goes after a failure and after Ctrl-C, and the next run removes that of a run that was killed", async () => {
  const space = workspace();
  const { state, run } = await reviewer(space, commit(space, "unbootable"));
  const signalling = (signal) => ({ setupCommand: node(`process.kill(process.ppid, "${signal}")`) });

  assert.equal((await run(signalling("SIGINT"))).run.error.reason, "Interrupted");
  assertRemoved(space);
  await run(signalling("SIGKILL"));
  assert.equal(worktrees(space), 1);
  assert.match((await run()).run.error.message, /before it was ready.*only committed files/);
  assertRemoved(space);
  assert.deepEqual(state.statuses.map(({ state }) => state).reverse(), ["pending", "error", "pending", "error"]);
});

test("a head that the clone lacks is fetched, and one that cannot be had gives no verdict", async () => {
  const [origin, space] = [workspace(), workspace()];
  const lacking = await reviewer(space, HEAD);
  assert.match((await lacking.run()).run.error.message, /not a git repository/);
  git(space, "init");
  git(space, "remote", "add", "origin", origin.dir);
  const { run } = await reviewer(space, commit(origin, "unbootable"));
  assert.equal((await run()).run.error.reason, "EnvironmentFailed");
  const { code, run: refused } = await lacking.run();
  assert.deepEqual([code, refused.error.reason], [2, "CheckoutFailed"]);
  assert.match(refused.error.message, /does not have the commit 0123/);
});
