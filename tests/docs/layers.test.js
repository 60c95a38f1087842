// The table of layers in docs/architecture.md is true of the code.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (/** @type {string} */ path) => readFileSync(join(root, path), "utf8");

const rows = read("docs/architecture.md").split("\n").filter((line) => line.startsWith("| `src/"));
const rowOf = new Map(rows.flatMap((row, index) => [...row.split("|")[1].matchAll(/`src\/(\w+)\/`/g)].map(([, name]) => [name, index])));

/**
 * The top-level modules that a file names, in `use` lines or in paths.
 * @param {string} file Its path below `src/`.
 * @param {string} source
 */
function modulesUsed(file, source) {
  const depth = file.replace(/\/mod\.rs$/, "").split("/").length;
  const code = source.replace(/^\s*\/\/.*/gm, "").replace(new RegExp(`^(pub )?use (super::){${depth}}`, "gm"), "use crate::");
  const paths = [...code.matchAll(/\bcrate::(?:(\w+)|\{([^;]*)\};)/g)].flatMap(([, name, group]) => {
    if (name) return [name];
    while (group.includes("{")) group = group.replace(/\{[^{}]*\}/g, "");
    return group.split(",");
  });
  return [...new Set(paths.map((path) => path.trim().split(/\W/)[0]))].filter((name) => rowOf.has(name));
}

/** @param {string} folder */
function uses(folder) {
  const files = readdirSync(join(root, "src", folder), { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".rs"));
  return files.map((file) => `${folder}/${file}`).flatMap((file) => modulesUsed(file, read(`src/${file}`)).map((used) => ({ file, used })));
}

test("every way to name a module is seen", () => {
  const source = "use crate::{\n  api::{store, x::{y, cli}},\n  diff,\n};\nuse super::super::report::X;\n// crate::server\nfn f() { crate::proof::g() }";
  assert.deepEqual(modulesUsed("base/a.rs", source), ["api", "diff", "report", "proof"]);
});

test("the table has every module, and no other", () => {
  const modules = [...read("src/lib.rs").matchAll(/^(?:pub )?mod (\w+);/gm)].map(([, name]) => name);
  assert.deepEqual([...rowOf.keys()].sort(), modules.sort());
});

test("a module uses only the rows below its own", () => {
  const upward = [...rowOf].flatMap(([name, row]) => uses(name).filter(({ used }) => used !== name && Number(rowOf.get(used)) <= row));
  assert.deepEqual(upward, []);
});

test("the planner does not use the server", () => {
  assert.deepEqual(uses("operator/plan").filter(({ used }) => used === "server"), []);
});
