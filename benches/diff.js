// `sightline diff` beside odiff on 36 pairs of Gitea's pages, and on pages up to 50,000 pixels tall.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { ODiffServer } from "odiff-bin";
import { PNG } from "pngjs";
import { workspace } from "../tests/support/sightline.js";
import { capturePairs } from "./diff/pairs.js";
import { median, seconds } from "./support/time.js";

const ROUNDS = 5;
const CORES = availableParallelism();
const space = workspace();

/** The whole process, report and all. Resolves to its diff.json. */
async function sightline(before, after, watch = () => {}) {
  const running = space.cli(["diff", before, after, "--out", "diffs"]);
  watch(running.child);
  const { code, stderr } = await running;
  assert.ok(code < 2, stderr);
  return space.json("diffs/diff.json");
}

/** odiff's servers are started beforehand, so unlike Sightline it is not charged for starting. */
async function odiff(servers, names, after) {
  const waiting = [...names];
  const serve = async (server) => {
    for (let name; (name = waiting.shift()); ) {
      const result = await server.compare(space.path("before", name), space.path(after, name), space.path("diffs", name));
      assert.equal(result.match, after === "before");
    }
  };
  await Promise.all(servers.map(serve));
}

/** The median seconds of each contender. They take turns, after one round to warm up. */
async function race(contenders) {
  const times = Object.keys(contenders).map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [at, contender] of Object.values(contenders).entries()) {
      rmSync(space.path("diffs"), { recursive: true, force: true });
      mkdirSync(space.path("diffs"));
      const time = await seconds(contender);
      if (round > 0) times[at].push(time);
    }
  }
  return Object.keys(contenders).map((name, at) => [name, median(times[at])]);
}

/** Prints the times, each beside the first's. */
function print(title, times) {
  console.log(`\n${title}`);
  for (const [name, time] of times) {
    console.log(`  ${name.padEnd(34)} ${time.toFixed(3)} s  ${(times[0][1] / time).toFixed(1).padStart(5)}x`);
  }
}

/** Writes `tile` repeated to `height`, and the same with a banner at the top and another halfway down. */
function writeTallPair(tile, height) {
  const stride = tile.width * 4;
  const [page, banner] = [Buffer.alloc(stride * height, tile.data), Buffer.alloc(stride * 48, Buffer.from([250, 200, 0, 255]))];
  const edited = Buffer.concat([banner, page.subarray(0, page.length / 2), banner, page.subarray(page.length / 2)]);
  for (const [folder, data] of [["tall-before", page], ["tall-after", edited]]) {
    const image = { width: tile.width, height: data.length / stride, data };
    space.write(`${folder}/page.png`, PNG.sync.write(image, { filterType: 0, deflateLevel: 1, deflateStrategy: 0 }));
  }
}

async function measureTall(tile, height) {
  writeTallPair(tile, height);
  let peak = 0;
  const watch = (child) => {
    const read = () => (peak = Math.max(peak, /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1] ?? 0));
    const timer = setInterval(read, 5);
    child.on("exit", () => clearInterval(timer));
  };
  const [[, time]] = await race({
    async sightline() {
      const { regions } = await sightline("tall-before", "tall-after", watch);
      assert.deepEqual(regions["page.png"].map((region) => region.explanation), ["48 px inserted", "48 px inserted"]);
    },
  });
  console.log(`  ${tile.width} x ${String(height).padEnd(27)} ${time.toFixed(3)} s  ${Math.round(peak / 1024)} MiB`);
}

await capturePairs(space);
const names = readdirSync(space.path("before"));
const sizes = names.map((name) => readFileSync(space.path("before", name))).map((file) => ({ file, pixels: file.readUInt32BE(16) * file.readUInt32BE(20) }));
const megapixels = Math.round(sizes.reduce((sum, { pixels }) => sum + pixels, 0) / 1e6);
console.log(`${names.length} pairs, ${megapixels} megapixels a side; ${CORES} cores of ${cpus()[0].model}; medians of ${ROUNDS}`);

const servers = Array.from({ length: CORES }, () => new ODiffServer());
print("Changed pairs, diff images written (the goal is 2x)", await race({
  "odiff, a server for each core": () => odiff(servers, names, "after"),
  "odiff, one server": () => odiff(servers.slice(0, 1), names, "after"),
  "sightline diff": async () => assert.equal((await sightline("before", "after")).changed.length, names.length),
}));
print("Identical pairs", await race({
  "odiff, a server for each core": () => odiff(servers, names, "before"),
  "sightline diff": async () => assert.equal((await sightline("before", "before")).passed.length, names.length),
}));
for (const server of servers) server.stop();

console.log("\nOne tall page with two banners inserted: time and peak memory");
const largest = PNG.sync.read(sizes.reduce((a, b) => (b.pixels > a.pixels ? b : a)).file);
for (const height of [12_500, 25_000, 50_000]) await measureTall(largest, height);
