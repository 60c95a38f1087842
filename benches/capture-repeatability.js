// Captures each example twenty times (or ROUNDS), every other time with all cores busy, and counts the distinct pictures.
// Arguments choose among the examples. On a machine that is busy already, LOAD=0 adds no work.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { startDjango } from "../tests/support/apps/django.js";
import { startGitea } from "../tests/support/apps/gitea.js";
import { startNodeRed } from "../tests/support/apps/node-red.js";
import { example } from "../tests/support/apps/process.js";
import { capture, workspace } from "../tests/support/sightline.js";

const rounds = Number(process.env.ROUNDS ?? 20);
const applications = { gitea: startGitea, "django-admin": startDjango, "node-red": startNodeRed };

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(applications)) {
  const { url, stop } = await applications[name]();
  const [review, secret] = example(name, url);
  const pictures = new Map();
  for (let round = 0; round < rounds; round++) {
    const load = Array.from({ length: (round % 2) * Number(process.env.LOAD ?? availableParallelism()) }, () => new Worker("for (;;);", { eval: true }));
    const { code, stderr, manifest, out } = await workspace().run([capture({ ...review.spec.capture, evidence: [] }), secret]);
    await Promise.all(load.map((worker) => worker.terminate()));
    assert.equal(code, 0, stderr);
    for (const { id, file } of manifest.shots) {
      const digest = createHash("sha256").update(readFileSync(join(out, file))).digest("hex");
      pictures.set(id, (pictures.get(id) ?? new Map()).set(digest, join(out, file)));
    }
  }
  stop();
  const varying = [...pictures.values()].filter((versions) => versions.size > 1);
  console.log(`${name}: ${pictures.size - varying.length} of ${pictures.size} shots identical in ${rounds} captures`);
  for (const versions of varying) console.log(`  differ (set KEEP=1 to keep them): ${[...versions.values()].join(" ")}`);
  if (varying.length) process.exitCode = 1;
}
