// Reads the commands of docs/tutorial.md, and runs them as a reader would.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { binary, root, workspace } from "./sightline.js";

/** @typedef {{ section: string, commands: string, shown: string }} Step A block of commands, and the output under it. */

/**
 * @param {(page: string) => string} [localise] Gives the page a port or a namespace of the test's own.
 * @returns {Step[]}
 */
export function steps(localise = (page) => page) {
  const sections = localise(readFileSync(join(root, "docs/tutorial.md"), "utf8")).split(/^## /m);
  return sections.flatMap((text) => {
    const blocks = [...text.matchAll(/^```sh\n([^]*?)^```\n(?:\n```text\n([^]*?)^```)?/gm)];
    return blocks.map(([, commands, shown = ""]) => ({ section: text.split("\n")[0], commands, shown }));
  });
}

/** An empty folder that stands for the reader's checkout. */
export function checkout() {
  const space = workspace();
  symlinkSync(join(root, "demo"), space.path("demo"));
  return space;
}

/**
 * Runs a step in `folder`. It must print the lines that the page shows, in their order, with anything in place of "…".
 * It must exit with 1 if they show a failing verdict, and otherwise with 0.
 * @param {Step} step
 * @param {string} folder
 */
export async function follow({ commands, shown }, folder) {
  const env = { ...process.env, PATH: `${dirname(binary)}:${process.env.PATH}`, SIGHTLINE_DRIVER_DIR: join(root, "browser"), NO_COLOR: "1" };
  const child = spawn("bash", ["-ec", commands], { cwd: folder, env, stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
  const code = await new Promise((done, failed) => child.on("error", failed).on("close", done));

  const seen = `${commands}\n${output.stdout}${output.stderr}`;
  assert.equal(code, /^(FAIL|UNAPPROVED) /m.test(shown) ? 1 : 0, seen);
  let lines = output.stdout.split("\n");
  for (const line of shown.split("\n").filter((line) => line && line !== "…")) {
    const parts = line.split("…").map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/ +/g, " +"));
    const found = lines.findIndex((printed) => new RegExp(`^${parts.join(".*")}$`).test(printed));
    assert.notEqual(found, -1, `the tutorial shows "${line}", which is not in:\n${seen}`);
    lines = lines.slice(found + 1);
  }
  return output.stdout;
}
