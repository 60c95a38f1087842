// Sightline beside Playwright Test on twelve pages of Gitea at three sizes. ROUNDS sets how often each is run.
import assert from "node:assert/strict";
import { join } from "node:path";
import { startGitea, workload } from "../tests/support/apps/gitea.js";
import { exec } from "../tests/support/apps/process.js";
import { review, root, workspace } from "../tests/support/sightline.js";

const { url, stop } = await startGitea();
const browser = process.env.SIGHTLINE_BROWSER ?? (await exec("which", ["chromium-headless-shell"])).stdout.trim();
const env = { ...process.env, BENCH_URL: url, BENCH_DIR: workspace().dir, BENCH_BROWSER: browser };
const playwright = (...args) => exec(join(root, "node_modules/.bin/playwright"), ["test", ...args], { cwd: join(root, "benches/capture"), env });

async function sightline(resources) {
  const { manifest, stderr } = await workspace().run(resources);
  assert.deepEqual([manifest?.shots.length, manifest.shots.flatMap((shot) => shot.pending ?? [])], [36, []], stderr);
}

const [capture, secret] = workload(url);
const contenders = [
  { name: "Playwright Test, 2 workers", run: playwright },
  { name: "Sightline, screenshots alone", goal: 0.5, run: () => sightline(workload(url, { evidence: [] })) },
  { name: "Sightline, a whole review", goal: 1, run: () => sightline([review({ capture: capture.spec }), secret]) },
].map((contender) => ({ ...contender, times: [] }));

for (let round = 0; round < Number(process.env.ROUNDS ?? 3); round++) {
  // As "now" becomes "2 minutes ago" a line may wrap, and the peer refuses a picture whose height has changed.
  await playwright("--update-snapshots=all");
  for (const { run, times } of contenders) {
    const start = performance.now();
    await run();
    times.push((performance.now() - start) / 1000);
  }
}
stop();

const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
for (const { name, goal, times } of contenders) {
  const ratio = (median(times) / median(contenders[0].times)).toFixed(2);
  console.log(`${name.padEnd(30)} ${median(times).toFixed(1).padStart(5)} s  ${ratio}x${goal ? `  (goal ${goal}x)` : ""}`);
}
