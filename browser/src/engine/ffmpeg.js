/** @import { Plan } from "../protocol.js" */
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/**
 * Playwright records video only with an ffmpeg in its own cache, so it is given a cache that links to the system's.
 * @param {Plan} plan
 */
export function lendFfmpeg({ ffmpeg, scratch }) {
  if (!ffmpeg) return;
  const playwright = dirname(createRequire(import.meta.url).resolve("playwright-core/package.json"));
  /** @type {{browsers: {name: string, revision: string}[]}} */
  const { browsers } = JSON.parse(readFileSync(join(playwright, "browsers.json"), "utf8"));
  const folder = join(scratch, `ffmpeg-${browsers.find(({ name }) => name === "ffmpeg")?.revision}`);
  mkdirSync(folder);
  symlinkSync(ffmpeg, join(folder, process.platform === "darwin" ? "ffmpeg-mac" : "ffmpeg-linux"));
  process.env.PLAYWRIGHT_BROWSERS_PATH = scratch;
}
