import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { review, secret, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { environment, node, quick, saving } from "./setup.js";

const touch = (name) => node(`require("fs").writeFileSync("${name}", process.env.SIGHTLINE_URL ?? "")`);
const migrate = (sql) => ({ statusCommand: node(`console.log(${JSON.stringify(sql)})`), applyCommand: touch("migrated") });
const isDown = (port) => fetch(`http://127.0.0.1:${port}`).then(() => false, () => true);

async function boot(space, more) {
  const spec = { environment: await environment(more), capture: quick({ flows: [saving] }) };
  const result = await space.run([review(spec), secret("db", { password: "hunter2" })]);
  assert.ok(await isDown(spec.environment.port), "the application was stopped");
  return { ...result, ledger: space.json("out/ledger.json") };
}

test("a destructive migration is applied only when that is acknowledged", async () => {
  const space = workspace();
  const destructive = migrate("CREATE TABLE dropdowns (id int);\n\x1b[33mdelete\x1b[0m\n from orders;");
  const cleanup = { command: touch("cleaned") };
  const refused = await boot(space, { migrate: destructive, cleanup });
  assert.deepEqual([refused.code, refused.run.error.reason], [2, "DestructiveMigration"]);
  assert.deepEqual([refused.ledger.migrations.applied, refused.ledger.created, existsSync(space.path("migrated"))], [false, [], false]);

  const { code, ledger } = await boot(space, { migrate: { ...destructive, acknowledgeDestructive: true }, cleanup });
  assert.deepEqual([code, ledger.migrations.applied, existsSync(space.path("migrated"))], [0, true, true]);
  assert.deepEqual([ledger.cleanup, existsSync(space.path("cleaned"))], ["not_confirmed", false]);
});

test("after a failed boot the ledger has the migration that stays applied, and no secret", async () => {
  const space = workspace();
  const env = [{ name: "PASSWORD", valueFrom: { secretKeyRef: { name: "db", key: "password" } } }];
  const command = node("console.error('cannot connect with', process.env.PASSWORD); process.exit(3)");
  const { code, run, ledger } = await boot(space, { command, env, migrate: migrate("CREATE TABLE dropdowns (id int);") });
  assert.deepEqual([code, run.verdict, run.error.reason], [2, null, "EnvironmentFailed"]);
  assert.match(run.error.message, /exit status: 3 before it was ready. It said: cannot connect with \[redacted\]/);
  assert.deepEqual([ledger.migrations.applied, ledger.removed, ledger.left], [true, ledger.created, []]);
  assert.deepEqual([ledger.created.length, ledger.flows_that_may_have_left_data], [1, []]);
});

test("an application that never gets ready, and a port that is taken, each stop the run with their reason", async () => {
  const slow = await boot(workspace(), { command: node("setInterval(() => {}, 1000)"), readyTimeout: "500ms" });
  assert.equal(slow.run.error.reason, "EnvironmentNotReady");
  const { server } = await site({ "/": page("") });
  const taken = await workspace().run(review({ environment: await environment({ port: server.address().port }), capture: quick() }));
  assert.equal(taken.run.error.reason, "PortInUse");
});

test("a confirmed cleanup runs while the application is up, and its failure is reported", async () => {
  const script = "fetch(process.env.SIGHTLINE_URL).then((reply) => { console.error('got', reply.status); process.exit(1) })";
  const { code, run, ledger } = await boot(workspace(), { cleanup: { command: node(script), confirm: true } });
  assert.deepEqual([code, ledger.cleanup], [0, "failed"]);
  assert.match(run.notes.join(), /The cleanup failed, so data may be left: .*got 200/);
});

/** An application that does `script` when its form is saved. */
const onSave = (script) => node(`require("http").createServer((request, response) => {
  response.setHeader("content-type", "text/html");
  if (request.method === "POST") { ${script} } else response.end(${JSON.stringify(page(`<form method="post"><button>Save</button></form>`))});
}).listen(process.env.PORT, "127.0.0.1")`);

test("an application that dies of an exception that is waived does not pass either", async () => {
  const command = onSave(`response.end(${JSON.stringify(page("Saved"))}, () => { throw new Error("known") })`);
  const waivers = [{ rule: "server-exception", reason: "Known" }];
  const { run } = await workspace().run(review({ environment: await environment({ command }), capture: quick({ flows: [saving] }), waivers }));
  assert.equal(run.error.reason, "EnvironmentFailed");
});

test("Ctrl-C in a flow stops the application, and the ledger names the flow", async () => {
  const space = workspace();
  const command = onSave("process.kill(process.ppid, 'SIGINT')");
  const spec = { environment: await environment({ command }), capture: quick({ flows: [saving] }) };
  const { code, run } = await space.run(review(spec));
  const { removed, flows_that_may_have_left_data } = space.json("out/ledger.json");
  assert.deepEqual([code, run.error.reason, removed.length, flows_that_may_have_left_data], [2, "Interrupted", 1, ["save"]]);
  assert.ok(await isDown(spec.environment.port));
});
