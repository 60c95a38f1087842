import assert from "node:assert/strict";
import { test } from "node:test";
import { condition, fetchOperator, namespace, quick, review, secret } from "./support/index.js";

// Logs each POST. It is busy the first time on /busy, and /gone is a hook that has been removed.
const RECEIVER = `
  let busy = true;
  require("node:http").createServer(async (request, response) => {
    if (request.method !== "POST") return response.end();
    const body = await require("node:stream/consumers").json(request);
    console.log(JSON.stringify({ path: request.url, headers: request.headers, body }));
    response.statusCode = { "/gone": 404, "/busy": busy ? 503 : 200 }[request.url] ?? 200;
    if (request.url === "/busy") busy = false;
    response.end();
  }).listen(8000);
`;

test("a run's end is posted from its namespace, retried, and shown in status where it fails", async (t) => {
  const ns = await namespace(t, "notify");
  const [url, receiver] = await Promise.all([ns.shop(), ns.program("receiver", ["node", "-e", RECEIVER])]);
  const from = (key) => ({ secretKeyRef: { name: "hooks", key } });
  await ns.apply(secret("hooks", { slack: `${receiver}/slack\n`, authorization: "Bearer abc" }));
  const notify = [
    { webhook: { url: `${receiver}/busy`, authorizationFrom: from("authorization") }, when: ["Finished"] },
    { webhook: { urlFrom: from("slack"), format: "Slack" }, when: ["VerdictChanged", "Escalated"] },
    { webhook: { url: `${receiver}/failures` }, when: ["Failed", "Errored"] },
    { webhook: { url: `${receiver}/gone` } },
  ];
  await ns.apply(review({ capture: quick(url), notify }, "shop"));
  const done = await ns.until("acceptancereview", "shop", (resource) => ["True", "False"].includes(condition(resource, "Notified")?.status));

  assert.deepEqual([condition(done, "Notified").reason, condition(done, "Passed").status], ["NotificationFailed", "True"]);
  assert.match(condition(done, "Notified").message, /notify\[3\]: receiver\S+ answered 404/);
  const posts = (await ns.kubectl(["logs", "deployment/receiver"])).trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(posts.map(({ path }) => path).sort(), ["/busy", "/busy", "/gone", "/slack"]);
  const [first, second] = posts.filter(({ path }) => path === "/busy");
  assert.deepEqual(first, second);
  assert.deepEqual([first.headers.authorization, first.headers["sightline-delivery"], first.body.verdict], ["Bearer abc", first.body.id, done.status.verdict]);
  assert.equal((await fetchOperator(first.body.report_url)).status, 200);
  assert.match(posts.find(({ path }) => path === "/slack").body.text, new RegExp(`\\*${ns.name}/shop\\* passed`));
  assert.equal((await ns.list("jobs", "app.kubernetes.io/component=notify")).length, 1);
});
