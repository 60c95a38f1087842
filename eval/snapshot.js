// Capturing into a folder, and judging what is there.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { PNG } from "pngjs";

import { sightline, workspace } from "../tests/support/sightline.js";

const TYPES = { ".html": "text/html", ".htm": "text/html", ".css": "text/css", ".svg": "image/svg+xml" };

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Serves a folder on loopback while `use(url)` runs. */
export async function withFolderServed(root, use) {
  const server = createServer((request, response) => {
    try {
      const file = join(root, normalize(decodeURIComponent(new URL(request.url, "http://site").pathname)));
      const body = readFileSync(file);
      response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  try {
    await use(`http://127.0.0.1:${server.address().port}`);
  } finally {
    server.close().closeAllConnections();
  }
}

export async function captureTo(folder, resources) {
  const { code, stderr } = await workspace().cli(["run", "-", "--out", folder], {
    input: resources.map((resource) => JSON.stringify(resource)).join("\n---\n"),
  });
  if (code !== 0) throw new Error(`The capture for ${folder} failed:\n${stderr}`);
}

/** The inspector's findings in a snapshot. Each occurrence also gets its `file`, the picture that its box is on. */
export async function findingsIn(folder) {
  const { code, stdout, stderr } = await sightline(["inspect", folder, "-o", "json"]);
  if (code !== 0) throw new Error(stderr);
  const files = new Map(readJson(folder, "manifest.json").shots.map(({ id, file }) => [id, file]));
  // One cause is listed once for each of its severities, the worst first.
  const causes = new Map();
  for (const finding of JSON.parse(stdout)) {
    const key = `${finding.rule} ${finding.cause}`;
    if (!causes.get(key)?.occurrences.push(...finding.occurrences)) causes.set(key, finding);
  }
  const findings = [...causes.values()];
  for (const place of findings.flatMap(({ occurrences }) => occurrences)) {
    place.file = join(folder, place.image ?? files.get(place.shot));
  }
  return findings;
}

/** Writes each place with its surroundings, outlined, as `NAME.png` in an emptied folder. */
export function writeCrops(folder, places) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, { file, box }] of places.filter(([, place]) => place.box)) {
    const picture = PNG.sync.read(readFileSync(file));
    const [left, top] = [Math.max(0, box.x - 160), Math.max(0, box.y - 60)];
    const width = Math.min(picture.width, box.x + box.width + 160) - left;
    const height = Math.min(picture.height, box.y + box.height + 60) - top;
    const crop = new PNG({ width, height });
    PNG.bitblt(picture, crop, left, top, width, height, 0, 0);
    const dot = (x, y) => {
      const [column, row] = [Math.max(0, Math.min(width - 1, x - left)), Math.max(0, Math.min(height - 1, y - top))];
      crop.data.set([255, 0, 255, 255], (row * width + column) * 4);
    };
    for (let x = box.x; x < box.x + box.width; x += 3) [box.y - 2, box.y + box.height + 1].forEach((y) => dot(x, y));
    for (let y = box.y; y < box.y + box.height; y += 3) [box.x - 2, box.x + box.width + 1].forEach((x) => dot(x, y));
    writeFileSync(join(folder, `${name.replace(/[^\w.-]+/g, "_").slice(0, 150)}.png`), PNG.sync.write(crop));
  }
}
