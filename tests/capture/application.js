// Reviews a real application behind its login, from its file in examples/.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PASSWORD, example } from "../support/apps/process.js";
import { workspace } from "../support/sightline.js";
import { everythingFrom } from "./support.js";

/** The shot `id` must show what `shows` matches. */
export function testExample(name, start, id, shows, browser = process.env.TEST_BROWSER ?? "chromium") {
  test(`examples/${name}.yaml passes the application behind its login, in ${browser}`, async (t) => {
    const { url, stop } = await start();
    t.after(stop);
    const [space, resources] = [workspace(), example(name, url)];
    Object.assign(resources[0].spec.capture, { browser, viewports: [{ name: "desktop", width: 1440, height: 900 }] });
    const result = await space.run(resources);
    assert.ok(result.run?.verdict, result.stderr);
    assert.deepEqual([result.code, result.run.blockers, result.run.proofs.flatMap(({ refusals }) => refusals)], [0, [], []]);
    const { shots, failures } = result.manifest;
    assert.deepEqual([failures, shots.flatMap((shot) => shot.pending ?? shot.action?.error ?? [])], [[], []]);
    assert.match(space.json("out", shots.find((shot) => shot.id === id).evidence).accessibility_tree, shows);
    assert.ok(!everythingFrom({ ...result, space }).includes(PASSWORD));
  });
}
