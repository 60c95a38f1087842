// Firefox in a pod. scripts/e2e builds its image only when this file is named.
import assert from "node:assert/strict";
import { test } from "node:test";
import { downloadJson, namespace, quick, review } from "./support/index.js";

test("Firefox passes a healthy shop and fails a broken one, in a restricted pod", async (t) => {
  const ns = await namespace(t, "firefox");
  for (const [variant, verdict] of [["clean", "pass"], ["broken", "fail"]]) {
    const ended = await ns.run(review({ capture: quick(await ns.shop(variant), { browser: "firefox" }) }, variant));
    assert.deepEqual([ended.status.verdict, (await downloadJson(ended, "manifest")).browser.name], [verdict, "firefox"]);
  }
});
