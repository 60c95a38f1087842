// Serving a folder of pages, and judging a snapshot.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

import { sightline } from "../tests/support/sightline.js";

const TYPES = { ".html": "text/html", ".htm": "text/html", ".css": "text/css", ".svg": "image/svg+xml" };

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Serves a folder on loopback. Resolves to `{ url, stop }`. */
export async function serveFolder(root) {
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
  return { url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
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
