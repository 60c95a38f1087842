import assert from "node:assert/strict";
import { appendFileSync, readFileSync, readdirSync } from "node:fs";
import { once } from "node:events";
import { createServer } from "node:http";
import { join, relative } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { CANARIES, canaryReview, careless, leaksIn } from "../support/canaries.js";
import { workspace } from "../support/sightline.js";
import { unzip } from "../support/unzip.js";

test("no canary reaches a file, the terminal or the model", async () => {
  const [space, elsewhere] = [workspace(), workspace()];
  const log = elsewhere.write("server.log", "");
  const server = createServer(careless(CANARIES, (line) => appendFileSync(log, `${line}\n`))).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const { run, manifest, stdout, stderr } = await space.run(canaryReview(url), ["--server-log", log]);

  const received = await (await fetch(`${url}/received`)).text();
  const files = readdirSync(space.dir, { recursive: true, withFileTypes: true }).filter((one) => one.isFile() && one.name !== "input.yaml");
  const written = Object.fromEntries(files.map((one) => join(one.parentPath, one.name)).map((path) => [relative(space.dir, path), readFileSync(path, "utf8")]));
  const traces = manifest.shots.flatMap(({ action }) => action?.trace ?? []);
  for (const trace of traces) Object.assign(written, await unzip(space.path("out", trace)));
  assert.equal(traces.length, 5);
  assert.deepEqual(leaksIn({ stdout, stderr, received, ...written }), []);

  // The canaries were within reach.
  assert.equal(run.verdict, "fail", JSON.stringify(run.error));
  assert.equal(leaksIn({ log: elsewhere.text("server.log") }).length, 8);
  assert.match(written["out/server.log"], /GET \/missing/);
  assert.match(received, /Three orders/);
  assert.equal(manifest.shots.filter(({ action }) => /masked|intercepts/.test(action?.error)).length, 4);

  const [home] = manifest.shots;
  const { data, width } = PNG.sync.read(readFileSync(space.path("out", home.file)));
  assert.equal(data.readUInt32BE((40 * width + 610) * 4), 0xff00ffff, "the password that shows is painted over");
  assert.deepEqual([home.video ?? null, manifest.notes.filter((note) => /no video|\.mistyped matched nothing|\.private/.test(note)).length], [null, 2]);
});
