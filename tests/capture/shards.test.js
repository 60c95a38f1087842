// Workers that share a capture, as the pods of an Indexed Job do. The artifact API here is a map.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ONE_VIEWPORT, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { fromSecret, redirect } from "./support.js";

const [PASSWORD, SESSION] = ["correct-horse", "session0123456789abcdef"];

async function workers(spec) {
  const order = { capture: { scope: "shop/uid-1", number: 1, name: "shop", started_at: new Date(), request: {}, spec: { viewports: ONE_VIEWPORT, evidence: [], ...spec } } };
  const objects = new Map([["order", JSON.stringify(order)]]);
  const keyOf = (request) => new URL(request.url, "http://store").searchParams.get("key");
  const { url } = await site({
    "/worker/v1/object": async (request, response) => {
      const [key, body] = [keyOf(request), await buffer(request).catch(() => undefined)];
      if (request.method !== "PUT") return response.writeHead(objects.has(key) ? 200 : 404).end(objects.get(key));
      if (!body || (request.headers["if-none-match"] && objects.has(key))) return response.writeHead(412).end();
      objects.set(key, body);
      return response.end();
    },
    "/worker/v1/folder": (request, response) => {
      const keys = [...objects.keys()].filter((key) => key.startsWith(`${keyOf(request)}/`));
      response.end(JSON.stringify(keys.map((key) => ({ key, size: objects.get(key).length, modified: new Date() }))));
    },
  });
  const space = workspace();
  space.write("sources/Secret/login/password", PASSWORD);
  const args = ["worker", "--store-url", url, "--order", "order", "--token-file", space.write("token", "t"), "--sources", "sources"];
  const manifest = () => {
    const { files } = JSON.parse(objects.get("shop/uid-1/snapshots/1.json"));
    return JSON.parse(objects.get(`shop/uid-1/blobs/${files["manifest.json"].digest.slice(7)}`));
  };
  return { objects, manifest, start: (shard) => space.cli([...args, "--shard", String(shard)], { env: { TMPDIR: space.dir } }) };
}

async function until(condition) {
  for (const deadline = Date.now() + 90_000; !condition(); await sleep(50)) assert.ok(Date.now() < deadline, `never true: ${condition}`);
}

/** Kills a worker as the loss of its node would, and sees that its driver and browser go with it. */
async function lose(worker) {
  const processes = () => execFileSync("ps", ["-eo", "pid=,ppid=,stat="], { encoding: "utf8" }).trim().split("\n").map((line) => line.trim().split(/\s+/));
  const all = processes();
  const below = (pid) => all.filter(([, parent]) => parent === pid).flatMap(([child]) => [child, ...below(child)]);
  const family = below(String(worker.child.pid));
  assert.ok(family.length > 2);
  worker.child.kill("SIGKILL");
  await until(() => !processes().some(([pid, , state]) => family.includes(pid) && !state.startsWith("Z")));
}

test("shards log in once, a lost one redoes only what is missing, and a flow that was cut short is not run again", async () => {
  const guarded = (request, response) => response.setHeader("content-type", "text/html").end(page(request.headers.cookie?.includes(SESSION) ? "<nav>In</nav>" : ""));
  const app = await site({
    "/": guarded,
    "/login": page(`<form action="/session"><input name="p"><button>Go</button></form>`),
    "/session": redirect("/", { "set-cookie": `id=${SESSION}; HttpOnly` }),
    "/a": guarded,
    "/b": guarded,
    "/c": () => {},
    "/buy": () => {},
  });
  const asked = (path) => app.requests.filter(({ url }) => url.split("?")[0] === path).length;
  const { objects, manifest, start } = await workers({
    target: { url: app.url },
    shards: 2,
    logins: [{ name: "admin", path: "/login", steps: [{ fill: { selector: "input", valueFrom: fromSecret("password") } }, { click: { selector: "button" } }] }],
    pages: ["a", "b", "c"].map((name) => ({ name, path: `/${name}`, waitFor: "nav", timeout: "2m" })),
    flows: [{ name: "buy", steps: [{ goto: { path: "/buy" }, timeout: "2m" }] }],
  });

  const first = start(0);
  assert.equal((await start(1)).code, 0);
  await until(() => objects.has("shop/uid-1/work/capture-1/done/0.json") && asked("/c"));
  await lose(first);
  app.routes["/c"] = guarded;
  const second = start(0);
  await until(() => asked("/buy"));
  await lose(second);
  assert.equal((await start(0)).code, 0);

  assert.deepEqual(["/session", "/a", "/b", "/c", "/buy"].map(asked), [1, 1, 1, 2, 1]);
  assert.deepEqual([manifest().shots.map((shot) => shot.page), manifest().failures.map(({ reason }) => reason)], [["a", "b", "c"], ["FlowInterrupted"]]);
  const stored = [...objects.values()].join("\n");
  assert.ok(!stored.includes(SESSION) && !stored.includes(PASSWORD));
});
