import assert from "node:assert/strict";
import { appendFileSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { review, root, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { environment, quick, saving } from "./setup.js";

const sample = (name) => readFileSync(join(root, `src/diagnose/runtimes/samples/${name}.txt`), "utf8");
const standings = (run) => run.issues.filter(({ category }) => category === "runtime").map(({ rule, standing }) => `${rule} ${standing}`);

test("an environment's log is searched unasked, from its start, however long it is", async () => {
  const space = workspace();
  space.write("faults.txt", "hidden chatty");
  space.write("start.log", ["go-healthy", "java-warning", "php-healthy", "dotnet-kestrel"].map(sample).join(""));
  const spec = { environment: await environment(), capture: quick({ flows: [saving] }) };
  const { code, run } = await space.run(review(spec));
  const found = run.issues.map(({ description, standing }) => `${/\w+(Error|Exception)/.exec(description)[0]} ${standing}`);
  assert.deepEqual([code, found.sort()], [1, ["FileNotFoundException warning", "InvalidOperationException blocking", "TypeError blocking"]]);
  assert.match(space.text("out/server.log"), /^\d+ earlier lines were searched, and are not kept/);

  space.write("faults.txt", "hidden");
  assert.equal((await space.run(review({ ...spec, serverLogs: { enabled: false } }))).code, 0);
});

test("a log file is searched from where it ended and through a rotation, and one that is not read is no pass", async () => {
  const space = workspace();
  const log = space.write("server.log", "FATAL from yesterday\n");
  const { url } = await site({
    "/": page(`<form method="post" action="/save"><button>Save</button></form>`),
    "/save": (_request, response) => {
      appendFileSync(log, "\x1b[31mFATAL\x1b[0m the disk is full\r\n");
      copyFileSync(log, `${log}.1`);
      writeFileSync(log, "POST /save 200\n".repeat(10));
      response.writeHead(200, { "content-type": "text/html" }).end(page("Saved"));
    },
  });
  const serverLogs = { selector: { app: "shop" }, exceptionPattern: "^FATAL" };
  const resource = review({ capture: quick({ target: { url }, flows: [saving] }), serverLogs });
  const { code, run } = await space.run(resource, ["--server-log", log]);
  assert.deepEqual([code, run.issues.map(({ description }) => description)], [1, ["The server logged an exception: FATAL the disk is full"]]);
  for (const args of [[], ["--server-log", space.dir], ["--server-log", "mistyped.log"]]) {
    const unread = review({ capture: quick({ target: { url } }), serverLogs });
    assert.equal((await space.run(unread, args)).run.error.reason, "ServerLogUnavailable");
  }
});

test("a waived exception takes with it only the 500 that the log ties to it", async () => {
  const space = workspace();
  const log = space.write("server.log", "");
  let heading;
  const { url } = await site({
    "/": page(`<button onclick="fetch('/pay', { method: 'POST' }).then(() => (this.textContent = 'Saved'))">Save</button>`),
    "/pay": (_request, response) => {
      appendFileSync(log, `${heading}\nTraceback (most recent call last):\n  File "/app/mail.py", line 3, in send\nKeyError: 'to'\n`);
      response.writeHead(500).end();
    },
  });
  const waivers = [{ rule: "server-exception", reason: "Known" }];
  const run = () => space.run(review({ capture: quick({ target: { url }, flows: [saving] }), waivers }), ["--server-log", log]);

  heading = "The nightly mail failed";
  const unrelated = await run();
  assert.deepEqual([unrelated.code, standings(unrelated.run)], [1, ["failed-request blocking", "server-exception waived"]]);
  heading = "Internal Server Error: /pay";
  assert.deepEqual(standings((await run()).run), ["server-exception waived"]);
});
