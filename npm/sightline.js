#!/usr/bin/env node
// Starts the program for this platform, with the driver that came in this package.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";

const name = `sightline-${process.platform}-${process.arch}`;

function program() {
  try {
    return createRequire(import.meta.url).resolve(`${name}/sightline`);
  } catch {
    console.error(`error: the package ${name} is not installed. Install with optional dependencies. If there is no such package, build Sightline with Cargo.`);
    return process.exit(2);
  }
}

const env = { ...process.env, SIGHTLINE_DRIVER_DIR: process.env.SIGHTLINE_DRIVER_DIR || fileURLToPath(new URL(".", import.meta.url)) };
const child = spawn(program(), process.argv.slice(2), { stdio: "inherit", env });
// A terminal has sent its Ctrl-C to the program too, and a second one would cut its cleaning up short.
process.on("SIGINT", () => [0, 1, 2].some(isatty) || child.kill("SIGINT"));
for (const signal of /** @type {const} */ (["SIGTERM", "SIGHUP"])) process.on(signal, () => child.kill(signal));
child.on("error", (error) => {
  console.error(`error: the program in ${name} did not start: ${error.message}`);
  process.exit(2);
});
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal ?? "SIGKILL"]));
