import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "yaml";
import { startGitea } from "../support/apps/gitea.js";
import { PASSWORD } from "../support/apps/process.js";
import { SHOTS, giteaSuite } from "./gitea.js";
import { project } from "./project.js";

const [team, gitea] = await Promise.all([project("examples/playwright"), startGitea()]);

test("a Playwright suite of Gitea is reviewed, holds still, and shows a change", async () => {
  const first = await team.run(giteaSuite(gitea.url));
  assert.deepEqual([first.run.error, first.manifest.shots.map(({ id }) => id)], [null, SHOTS], first.stderr);
  assert.deepEqual(first.run.proofs.flatMap(({ refusals }) => refusals), []);
  assert.equal((await team.npx(["sightline", "approve", "gitea", "--store", ".sightline", "--accept-findings"])).code, 0);

  const second = await team.run(giteaSuite(gitea.url));
  assert.deepEqual([second.code, second.run.comparison.shots.filter(({ state }) => state !== "same")], [0, []], second.stdout);

  const headers = { authorization: `Basic ${btoa(`demo:${PASSWORD}`)}`, "content-type": "application/json" };
  await fetch(`${gitea.url}/api/v1/repos/demo/shop/issues/1`, { method: "PATCH", headers, body: JSON.stringify({ body: "The total is right now." }) });
  const third = await team.run(giteaSuite(gitea.url), ["--pages", "issue"]);
  assert.deepEqual([third.code, third.run.comparison.shots.map(({ shot, state }) => `${shot} ${state}`)], [1, ["issue--desktop changed"]]);
});

test("without Sightline, the same tests pass and take no shots", async () => {
  const { code, stdout } = await team.npx(["playwright", "test", "account"], { SIGHTLINE_URL: gitea.url, GITEA_PASSWORD: PASSWORD });
  assert.deepEqual([code, /3 passed/.test(stdout)], [0, true], stdout);
});

test("from nothing, eight signed-in pages of Gitea take two commands and no edit", async () => {
  const init = await team.npx(["sightline", "init", gitea.url, "--user", "demo", "--out", "first.yaml"], { SIGHTLINE_PASSWORD: PASSWORD });
  assert.equal(parse(team.text("first.yaml")).spec.capture.pages.length, 8, init.stderr);
  const { stderr } = await team.npx([.../then: (.*)/.exec(init.stdout)[1].split(" "), "--out", "first"]);
  const [run, { shots }] = [team.json("first/run.json"), team.json("first/manifest.json")];
  assert.deepEqual([run.error, run.proofs.length, run.proofs.flatMap(({ refusals }) => refusals)], [null, 8, []], stderr);
  assert.ok(shots.every(({ role, url }) => role === "user" && !url.includes("/login")));
});
