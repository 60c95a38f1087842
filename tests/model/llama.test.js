// A review through a real model server. The model is tiny and talks nonsense, which tests the protocols and the
// checking of citations, and says nothing about the quality of reviews.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { KEY } from "../reviewers/model-server.js";
import { captured, modelAt, PAGES } from "../reviewers/shop.js";
import { root } from "../support/sightline.js";
import { site } from "../support/site.js";

const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "sightline-dev/model");
execFileSync(join(root, "tests/model/install.sh"), [folder], { stdio: ["ignore", 2, 2] });

const { url, close } = await site({});
close();
const options = {
  "--model": "model.gguf", "--mmproj": "mmproj.gguf", "--host": "127.0.0.1", "--port": new URL(url).port, "--api-key": KEY,
  "--ctx-size": "8192", "--parallel": "1", "--threads": "1",
  // Left to itself, a model this small repeats a phrase until it is cut off.
  "--temp": "0", "--dry-multiplier": "0.8",
};
const llama = spawn("llama/bin/llama-server", [...Object.entries(options).flat(), "--offline", "--no-ui"], { cwd: folder, stdio: "ignore" });
process.on("exit", () => llama.kill());
after(() => llama.kill());
while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
  assert.equal(llama.exitCode ?? llama.signalCode, null, "llama-server ended");
  await sleep(250);
}

const fresh = await captured(PAGES.home);

const model = (provider, maxTokensPerReply) => modelAt({ url }, { provider, name: "smolvlm", maxTokensPerRequest: 6000, maxTokensPerReply, maxToolCalls: 0, timeout: "10m" });
const gate = { failOn: "low", minScore: 0 };

test("over the OpenAI protocol a real model's reply is read, and what it invents blocks nothing", async (t) => {
  const [work, spec] = [fresh(), { model: model("OpenAI", 700), gate }];
  const { run, stderr } = await work.judge(spec);
  t.diagnostic(work.text("out/agent-ux-critic.md"));
  assert.equal(run.panel.reviews[0].error, null, stderr);
  assert.ok(run.panel.tokens > 500 && Number.isInteger(run.scores[1].score));
  const claims = run.issues.filter((issue) => issue.reviewer === "ux-critic");
  assert.ok(claims.some((issue) => issue.standing === "unverified"), "the model invented nothing, so this proves nothing");
  for (const issue of claims.filter((issue) => issue.standing !== "unverified")) assert.ok(issue.occurrences[0].shot);
  assert.equal(run.counts.blocking, run.issues.filter((issue) => issue.standing !== "unverified").length);
  assert.equal((await work.judge(spec)).run.panel.tokens, 0);
});

// On this route llama.cpp ignores the schema, and a model this small cannot keep to it unaided.
test("over the Anthropic protocol its free text is paid for and refused, and neither blocks nor passes", async () => {
  const { run, code, stderr } = await fresh().judge({ model: model("Anthropic", 100), gate });
  assert.match(run.panel.reviews[0].error.reason, /^Model(CutOff|ReplyInvalid)$/, stderr);
  assert.deepEqual([code, run.verdict, run.issues], [2, null, []]);
  assert.ok(run.panel.tokens > 1000, "the request and its repair are counted");
});
