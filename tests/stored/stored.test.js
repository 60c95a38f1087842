import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, workspace } from "../support/sightline.js";
import { site } from "../support/site.js";
import { reviewOf, shop } from "./sample.js";

const samples = join(root, "tests/stored");

test("every version's laptop store is read, judged again and carried on", async () => {
  const versions = readdirSync(samples).filter(Number);
  assert.ok(versions.includes("1"));
  for (const version of versions) {
    const space = workspace();
    cpSync(join(samples, version, "laptop"), space.path(".sightline"), { recursive: true });
    const stored = (...args) => space.cli([...args, "--store", ".sightline"]);
    assert.match((await stored("findings", "shop")).stdout, /VIS-001.*contrast/);
    assert.equal((await stored("approve", "shop", "--run", "1")).code, 0);

    const { run, stderr } = await space.run(reviewOf((await site({ "/": shop("Kettles") })).url));
    assert.deepEqual([run?.run, run.verdict, run.history.map((row) => row.run)], [3, "fail", [1, 2]], stderr);
    assert.equal(run.issues.find((issue) => issue.rule === "contrast").id, "VIS-001");
    assert.match(JSON.stringify(run.issues), /'Teapots' became 'Kettles'/);
    assert.deepEqual([run.issues.find(({ id }) => id === "VIS-001").new, run.fixed, run.unchecked, run.escalation], [false, [], [], null]);
  }
});
