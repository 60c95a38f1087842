// The main job, which must work on every kind of storage: review Django's admin behind its login, and fetch the result.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { review, root } from "../../tests/support/sightline.js";
import { django } from "./apps.js";
import { artifact, download, downloadJson, fetchOperator } from "./forward.js";

const PASSWORD = "correct horse & <battery>";
const PAGES = [
  { name: "index", path: "/admin/", waitFor: "#recent-actions-module" },
  { name: "users", path: "/admin/auth/user/", waitFor: "#result_list" },
];
const VIEWPORTS = [
  { name: "desktop", width: 1440, height: 900 },
  { name: "mobile", width: 375, height: 667 },
];

/** Saves each screenshot in the review's status under target/e2e/`folder`, for people to look at. Resolves to the shots. */
export async function downloadShots(resource, folder) {
  const out = join(root, "target/e2e", folder);
  mkdirSync(out, { recursive: true });
  const { shots, failures } = await downloadJson(resource, "manifest");
  assert.deepEqual(failures, []);
  for (const { file, viewport } of shots) {
    const bytes = await download(resource, file);
    writeFileSync(join(out, file), bytes);
    const { width, height, data } = PNG.sync.read(bytes);
    assert.ok(width >= viewport.width && height >= viewport.height, `${file} is ${width} x ${height}`);
    assert.ok(new Set(new Uint32Array(data.buffer, data.byteOffset, width * height)).size > 100, `${file} is blank`);
  }
  return shots;
}

export async function reviewDjango(ns, folder) {
  const { url, passwordFrom } = await django(ns, PASSWORD);
  const steps = [
    { fill: { selector: "#id_username", value: "admin" } },
    { fill: { selector: "#id_password", valueFrom: passwordFrom } },
    { click: { selector: "input[type=submit]" } },
  ];
  const logins = [{ name: "admin", path: "/admin/login/", steps, successSelector: "#user-tools" }];
  await ns.apply(review({ capture: { target: { url, healthPath: "/admin/login/" }, logins, pages: PAGES, viewports: VIEWPORTS } }, "admin"));
  await ns.kubectl(["wait", "--for=condition=Complete", "acceptancereview/admin", "--timeout", "4m"]);

  const finished = await ns.get("acceptancereview", "admin");
  const { status } = finished;
  assert.equal(status.phase, "Completed", JSON.stringify(status.error));
  assert.equal(status.scores[0].reviewer, "inspector");

  const shots = await downloadShots(finished, folder);
  const expected = PAGES.flatMap(({ path }) => VIEWPORTS.map(({ name }) => `${url}${path} ${name} admin`));
  assert.deepEqual(shots.map((shot) => `${shot.url} ${shot.viewport.name} ${shot.role}`).sort(), expected.sort());

  const run = await downloadJson(finished, "run");
  assert.deepEqual([run.verdict, run.score], [status.verdict, status.score]);
  assert.equal((await fetchOperator(new URL("assessment.json", artifact(finished, "run").url))).status, 404, "a link does not give away the spec");
  const report = String(await download(finished, "report"));
  assert.match(report, /^<!doctype html>/i);
  assert.ok(![report, JSON.stringify([run, shots, await ns.list("jobs")])].some((text) => text.includes("correct horse")));
  return finished;
}
