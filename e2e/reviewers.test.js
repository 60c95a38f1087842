import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { namespace, quick, review, secret } from "./support/index.js";

const program = readFileSync(new URL("../tests/reviewers/command-model.js", import.meta.url), "utf8");

test("a model's program runs in the user's image with its Secret, and an unchanged shop then costs no tokens", async (t) => {
  const ns = await namespace(t, "panel");
  await ns.apply(secret("model", { token: "a-token" }));
  const model = {
    provider: "Command",
    image: "localhost/sightline-dev/shop:dev",
    command: ["node", "--input-type=module", "--eval", program],
    env: [{ name: "TOKEN", valueFrom: { secretKeyRef: { name: "model", key: "token" } } }],
  };
  const first = await ns.run(review({ capture: quick(await ns.shop()), model, reviewers: [{ name: "ux-critic" }] }, "shop"));
  assert.deepEqual([first.status.verdict, first.status.scores?.[1]?.score], ["pass", 93], JSON.stringify(first.status.error));
  assert.equal(first.status.tokens, 1234);

  await ns.annotate("acceptancereview", "shop", "sightline.dev/run", "again");
  const second = await ns.finished("shop");
  assert.deepEqual([second.status.run, second.status.scores[1].score], [2, 93]);
  assert.equal(second.status.tokens, 0);
});
