// Sightline beside Playwright Test on twelve pages of Gitea at three sizes. ROUNDS sets how often each is run.
import assert from "node:assert/strict";
import { join } from "node:path";
import { startGitea, workload } from "../tests/support/apps/gitea.js";
import { exec } from "../tests/support/apps/process.js";
import { review, root, workspace } from "../tests/support/sightline.js";
import { race, seconds } from "./support/time.js";

const { url, stop } = await startGitea();
const browser = process.env.SIGHTLINE_BROWSER ?? (await exec("which", ["chromium-headless-shell"])).stdout.trim();
const env = { ...process.env, BENCH_URL: url, BENCH_DIR: workspace().dir, BENCH_BROWSER: browser };
const playwright = (...args) => exec(join(root, "node_modules/.bin/playwright"), ["test", ...args], { cwd: join(root, "benches/capture"), env });

async function sightline(resources) {
  const { manifest, stderr } = await workspace().run(resources);
  assert.deepEqual([manifest?.shots.length, manifest.shots.flatMap((shot) => shot.pending ?? [])], [36, []], stderr);
}

/**
 * As "now" becomes "2 minutes ago" a line may wrap, and the peer refuses a picture whose height has changed. A failed
 * run is slower, so it does not count.
 */
async function peer(tries = 4) {
  await playwright("--update-snapshots=all");
  return seconds(playwright).catch((error) => (tries > 1 ? peer(tries - 1) : Promise.reject(error)));
}

const own = (resources) => () => seconds(() => sightline(resources));
const [capture, secret] = workload(url);
await race([
  { name: "Playwright Test, 2 workers", measure: peer },
  { name: "Sightline, screenshots alone", goal: 0.5, measure: own(workload(url, { evidence: [] })) },
  { name: "Sightline, a whole review", goal: 0.65, measure: own([review({ capture: capture.spec }), secret]) },
]);
stop();
