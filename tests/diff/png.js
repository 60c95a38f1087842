// Writes PNG files of the kinds that pngjs cannot, and reads diff images.
import { readFileSync } from "node:fs";
import { crc32, deflateSync } from "node:zlib";
import { PNG } from "pngjs";

const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

/** Each kind's colour type, its depth, and the bytes of a pixel of the grey level `v`. */
export const KINDS = {
  rgb: [2, 8, (v) => [v, v, v]],
  rgba: [6, 8, (v, alpha) => [v, v, v, alpha]],
  grey: [0, 8, (v) => [v]],
  "grey-alpha": [4, 8, (v, alpha) => [v, alpha]],
  palette: [3, 8, (v) => [255 - v]],
  "grey-16": [0, 16, (v) => [v, v]],
  "rgb-16": [2, 16, (v) => [v, v, v, v, v, v]],
  "rgba-16": [6, 16, (v, alpha) => [v, v, v, v, v, v, alpha, alpha]],
};

const uint32 = (value) => Buffer.from([value >>> 24, value >>> 16, value >>> 8, value]);

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

/** A picture whose grey level is `shade(x, y)`. Its header gives the size `claims`. */
export function png(shade, { width = 40, height = 30, kind = "rgb", interlaced, alpha = 255, claims = [width, height] } = {}) {
  const [type, depth, bytes] = KINDS[kind];
  const data = [];
  for (const [left, top, across, down] of interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    for (let y = top; y < height && left < width; y += down) {
      data.push(0);
      for (let x = left; x < width; x += across) data.push(...bytes(shade(x, y), alpha));
    }
  }
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([...claims.map(uint32), Buffer.from([depth, type, 0, 0, interlaced ? 1 : 0])])),
    ...(kind === "palette" ? [chunk("PLTE", Array.from({ length: 768 }, (_, at) => 255 - Math.floor(at / 3)))] : []),
    chunk("IDAT", deflateSync(Buffer.from(data))),
    chunk("IEND", []),
  ]);
}

/** Gives `(x, y) => boolean`: whether the diff image at `path` marks that pixel as changed. */
export function marks(path) {
  const { width, data } = PNG.sync.read(readFileSync(path));
  return (x, y) => data[(y * width + x) * 4] > data[(y * width + x) * 4 + 1] + 100;
}
