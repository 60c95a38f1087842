import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { after, test } from "node:test";
import { application, check, scenarios, sources } from "../support/scenarios.js";
import { review, workspace } from "../support/sightline.js";
import { freePort } from "../support/apps/process.js";

const [port, environmentPort] = [await freePort(), await freePort()];
const [program, ...args] = application();
const server = spawn(program, args, { env: { ...process.env, PORT: port } });
after(() => server.kill());

for (const scenario of scenarios({ environment: (more) => ({ port: environmentPort, ...more }), url: `http://127.0.0.1:${port}` })) {
  test(`on a laptop, ${scenario.name}`, async () => {
    const space = workspace();
    const { run, stderr } = await space.run([review(scenario.spec), ...sources, ...(scenario.beside ?? [])]);
    const ledger = existsSync(space.path("out/ledger.json")) ? space.json("out/ledger.json") : undefined;
    // Files that do not fit together are refused before a run begins.
    check(scenario, run ? { run, ledger } : { reason: /(\w+): /.exec(stderr.replace("error: ", ""))[1] });
  });
}
