// Pictures to label findings from: a crop of each, and numbered contact sheets of each rule's crops.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";

import { CACHE } from "./cases.js";

/** @typedef {import("./labels.js").Labelled} Labelled */

/** A sheet has this many tiles, and is small enough to be read whole at its own size. */
const [COLUMNS, ROWS] = [3, 4];
const TILE = { width: 400, height: 220 };
/** The least that a crop shows around a finding. */
const MARGIN = 40;
/** Above each tile is a strip for its number. */
const STRIP = 24;
const MAGENTA = [255, 0, 255, 255];
/** The digits, each five rows of three dots, a row to an octal digit. */
const DIGITS = ["75557", "26227", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717"];
const DOT = 4;
/** Choosing a filter for each row would take most of the time. */
const QUICKLY = { filterType: 0, deflateLevel: 1, deflateStrategy: 0 };

/**
 * Fills an emptied folder. `RULE-N.png` are the sheets, `RULE.yaml` lists their tiles as labels to fill in, and
 * `crops/RULE/` has each finding at full size.
 * @param {string} folder
 * @param {Labelled[]} shown The findings on the sheets.
 * @param {Labelled[]} [all] The findings that get a crop.
 */
export function writeSheets(folder, shown, all = shown) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const crops = cropsOf(all);
  for (const [{ rule, key }, crop] of crops) {
    mkdirSync(join(folder, "crops", rule), { recursive: true });
    copyFileSync(crop, join(folder, "crops", rule, `${key.replace(/[^\w.-]+/g, "_").slice(0, 200)}.png`));
  }
  for (const rule of new Set(shown.map((one) => one.rule))) {
    const findings = shown.filter((one) => one.rule === rule).sort((a, b) => Boolean(a.label) - Boolean(b.label));
    const name = join(folder, rule.replace("/", "-"));
    const entries = findings.map(({ label = "unlabelled", severity, description, key, occurrences: [{ file }] }, index) =>
      [`# ${index + 1}. ${label}, ${severity}: ${description.replace(/\s+/g, " ")}`, `# ${file}`, `${JSON.stringify(key)}:`].join("\n  "),
    );
    writeFileSync(`${name}.yaml`, `  ${entries.join("\n  ")}\n`);
    for (let first = 0, number = 1; first < findings.length; first += COLUMNS * ROWS, number++) {
      const tiles = findings.slice(first, first + COLUMNS * ROWS).map((one) => crops.get(one));
      if (tiles.some(Boolean)) writeFileSync(`${name}-${number}.png`, PNG.sync.write(sheetOf(tiles, first + 1), QUICKLY));
    }
  }
}

/**
 * The file with the crop of each finding that has a box. Crops are kept, since decoding a screenshot is slow.
 * @param {Labelled[]} findings
 */
function cropsOf(findings) {
  mkdirSync(join(CACHE, "crops"), { recursive: true });
  const boxed = findings.filter(({ occurrences }) => occurrences[0].box);
  /** @type {Map<Labelled, string>} */
  const crops = new Map();
  for (const file of new Set(boxed.map(({ occurrences }) => occurrences[0].file))) {
    let picture;
    for (const finding of boxed.filter(({ occurrences }) => occurrences[0].file === file)) {
      const [{ box }] = finding.occurrences;
      const name = createHash("sha256").update(JSON.stringify([file, statSync(file).mtimeMs, box, TILE])).digest("hex");
      const crop = join(CACHE, "crops", `${name}.png`);
      crops.set(finding, crop);
      if (existsSync(crop)) continue;
      picture ??= PNG.sync.read(readFileSync(file));
      writeFileSync(`${crop}.${process.pid}`, PNG.sync.write(outlined(picture, box), QUICKLY));
      renameSync(`${crop}.${process.pid}`, crop);
    }
  }
  return crops;
}

/**
 * A box, outlined, with its surroundings.
 * @param {PNG} picture
 * @param {import("./bugs.js").Box} box
 */
function outlined(picture, box) {
  const around = (start, length, least, limit) => {
    const size = Math.min(limit, Math.max(least, length + 2 * MARGIN));
    return [Math.max(0, Math.min(limit - size, Math.round(start + (length - size) / 2))), size];
  };
  const [left, width] = around(box.x, box.width, TILE.width, picture.width);
  const [top, height] = around(box.y, box.height, TILE.height, picture.height);
  const crop = new PNG({ width, height });
  PNG.bitblt(picture, crop, left, top, width, height, 0, 0);
  const dot = (x, y) => {
    const [column, row] = [Math.max(0, Math.min(width - 1, x - left)), Math.max(0, Math.min(height - 1, y - top))];
    crop.data.set(MAGENTA, (row * width + column) * 4);
  };
  for (let x = box.x; x < box.x + box.width; x += 2) [box.y - 2, box.y + box.height + 1].forEach((y) => dot(x, y));
  for (let y = box.y; y < box.y + box.height; y += 2) [box.x - 2, box.x + box.width + 1].forEach((x) => dot(x, y));
  return crop;
}

/**
 * @param {(string | undefined)[]} files A finding with no crop has an empty tile.
 * @param {number} first The number of the first tile.
 */
function sheetOf(files, first) {
  const [across, down] = [TILE.width + DOT, TILE.height + STRIP];
  const sheet = new PNG({ width: COLUMNS * across, height: Math.ceil(files.length / COLUMNS) * down });
  const pixels = (/** @type {PNG} */ { data }) => new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
  const to = pixels(sheet).fill(0xff000000);
  for (const [index, file] of files.entries()) {
    const corner = Math.floor(index / COLUMNS) * down * sheet.width + (index % COLUMNS) * across;
    for (const [place, digit] of [...String(first + index)].entries()) {
      for (let y = 0; y < 5 * DOT; y++) {
        for (let x = 0; x < 3 * DOT; x++) {
          const lit = DIGITS[digit][Math.floor(y / DOT)] & (4 >> Math.floor(x / DOT));
          if (lit) to[corner + (y + 2) * sheet.width + place * 4 * DOT + x] = 0xffffffff;
        }
      }
    }
    if (!file) continue;
    const crop = PNG.sync.read(readFileSync(file));
    const [from, step] = [pixels(crop), Math.max(1, crop.width / TILE.width, crop.height / TILE.height)];
    for (let y = 0; y < Math.floor(crop.height / step); y++) {
      for (let x = 0; x < Math.floor(crop.width / step); x++) {
        to[corner + (y + STRIP) * sheet.width + x] = from[Math.floor(y * step) * crop.width + Math.floor(x * step)];
      }
    }
  }
  return sheet;
}
