// The tutorial's first part. e2e/main-job.test.js follows the second.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { checkout, follow, steps } from "../support/tutorial.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Leaves `command` running, as in the reader's second terminal. Resolves, once it answers, to a function that stops it. */
async function serve(command, cwd, port) {
  const child = spawn("bash", ["-c", `exec env ${command}`], { cwd, stdio: "inherit" });
  const ended = once(child, "exit");
  while (!(await fetch(`http://127.0.0.1:${port}/healthz`).then(({ ok }) => ok, () => false))) {
    assert.equal(child.exitCode, null, `${command} ended`);
    await sleep(50);
  }
  return () => {
    child.kill();
    return ended;
  };
}

test("a reader of the tutorial finds the shop's defects, is stopped by a redesign and approves it", async (t) => {
  const [space, port] = [checkout(), await freePort()];
  let stop;
  t.after(() => stop?.());
  for (const step of steps((page) => page.replaceAll("8000", port)).filter(({ section }) => section.startsWith("Part 1"))) {
    if (step.commands.includes("server.mjs")) {
      await stop?.();
      stop = await serve(step.commands, space.dir, port);
    } else {
      await follow(step, space.dir);
    }
  }
  const { run, verdict, fixed } = space.json("sightline-out/run.json");
  assert.deepEqual([run, verdict, fixed.length], [2, "fail", 4]);
});

test("the only commands of the tutorial that no test follows are those that build, start and remove its tools", () => {
  const others = steps().filter(({ section }) => !/^Part [12]/.test(section));
  assert.deepEqual(others.map(({ commands }) => commands.split("\n")[0]), ["make build", "make demo", "make demo-down"]);
});
