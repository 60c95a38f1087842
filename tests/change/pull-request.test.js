import assert from "node:assert/strict";
import { test } from "node:test";
import { HEAD, changedFile, github, lineOf } from "../support/github.js";
import { review, secret, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { SERVER, environment, quick, saving, serverChange, source } from "./setup.js";

const token = secret("github", { token: "ghp_stand-in\n" });
const posts = (state, ending) => state.log.filter(({ method, url }) => method === "POST" && url.endsWith(ending));

/** A pull request on the application with `faults`. `run` reviews it, with any more fields of `pullRequest`. */
async function pullRequest(faults, { state = {}, flows = [saving] } = {}) {
  const space = workspace();
  space.write("faults.txt", faults);
  const hub = await github({ files: [serverChange], ...state }, space);
  const env = [{ name: "DATABASE_URL", valueFrom: { secretKeyRef: { name: "db", key: "url" } } }];
  const spec = { environment: await environment({ env }), serverLogs: {}, capture: quick({ flows }) };
  const database = secret("db", { url: "postgres://shop:hunter2@db/shop" });
  const run = (more) => space.run([review({ ...spec, pullRequest: { ...hub.pullRequest, ...more } }), token, database]);
  return { space, state: hub.state, run };
}

test("an exception behind a success message is a pending comment on its added line, posted once", async () => {
  const docs = Array.from({ length: 150 }, (_, n) => ({ filename: `docs/${n}.png`, status: "added" }));
  const mishaps = [
    { method: "GET", status: 403, message: "You have exceeded a secondary rate limit", headers: { "retry-after": "1" } },
    { method: "POST", status: 502, message: "Bad gateway", afterEffect: true },
  ];
  const flows = [{ ...saving, pathPatterns: ["tests/change/**"] }, { ...saving, name: "cart", pathPatterns: ["src/cart/**"] }];
  const { state, run, space } = await pullRequest("hidden", { state: { files: [...docs, serverChange], mishaps }, flows });
  const first = await run({ commitStatus: {} });

  assert.equal(first.code, 1, first.stderr);
  assert.deepEqual(first.run.issues.map(({ rule, standing }) => [rule, standing]), [["server-exception", "blocking"]]);
  assert.deepEqual([...new Set(first.manifest.shots.map(({ flow }) => flow))], ["save"]);
  assert.match(first.run.notes.join(), /Flows skipped because no changed file matches their pathPatterns: cart/);
  assert.ok(state.log[1].at - state.log[0].at >= 1000, "it waited as long as it was told to");
  assert.equal(posts(state, "/reviews").length, 1);
  const [{ comments, ...posted }] = state.reviews;
  assert.deepEqual([posted.state, posted.commit_id], ["PENDING", HEAD]);
  assert.deepEqual(comments.map(({ path, line }) => [path, line]), [[SERVER, lineOf(source, "toFixed")]]);
  assert.match(comments[0].body, /TypeError: Cannot read properties of undefined[^]*To fix:/);
  assert.deepEqual(state.statuses.map(({ sha, state, context }) => [sha, state, context]), [[HEAD, "failure", "sightline"]]);
  assert.deepEqual(space.json("out/ledger.json").flows_that_may_have_left_data, ["save"]);

  space.write("faults.txt", "");
  assert.equal((await run({ commitStatus: {} })).code, 0);
  assert.deepEqual(state.reviews.map(({ comments }) => comments.length), [0], "the next run's review replaces it");
  assert.equal(state.statuses[0].state, "success");
});

test("a 500 and its exception are one finding, which requests changes and mentions nobody", async () => {
  const { state, run, space } = await pullRequest("shout loud");
  const result = await run({ submit: true });
  assert.deepEqual(result.run.issues.filter(({ category }) => category === "runtime").map(({ rule }) => rule), ["server-exception"]);
  const [{ body, comments, ...posted }] = state.reviews;
  assert.equal(posted.state, "CHANGES_REQUESTED");
  const prose = (body + comments[0].body).replace(/^(`{4})text\n[^]*?\n\1$/m, "");
  assert.match(prose, /octocat/);
  assert.doesNotMatch(prose, /@octocat|[^\\]<img/);
  for (const text of [JSON.stringify(state.reviews), ...["run.json", "server.log", "report.html", "assessment.json"].map((name) => space.text("out", name))]) {
    assert.doesNotMatch(text, /hunter2/);
  }
});

test("a fault on a line that was not added stays in the body with that reason", async () => {
  const { state, run } = await pullRequest("old", { state: { author: "review-bot" } });
  const { run: judged } = await run({ submit: true });
  assert.equal(judged.pull_request.diagnoses[0].unanchored, "unchanged_line");
  assert.deepEqual([state.reviews[0].comments, state.reviews[0].state], [[], "COMMENTED"]);
  assert.match(state.reviews[0].body, /RangeError: an older line[^]*a line that this pull request did not add/);
});

test("comments that GitHub refuses go into the body", async () => {
  const { state, run } = await pullRequest("hidden", { state: { stale: true } });
  await run();
  assert.deepEqual(posts(state, "/reviews").map(({ status }) => status), [422, 200]);
  assert.match(state.reviews[0].body, /TypeError/);
});

test("nothing is posted when the head has moved, and every flow runs", async () => {
  const flows = [{ ...saving, pathPatterns: ["src/cart/**"] }];
  const { state, run } = await pullRequest("hidden", { state: { head: "f".repeat(40) }, flows });
  const result = await run({ commitStatus: {}, submit: true });
  assert.deepEqual([result.code, result.run.pull_request.error.reason], [1, "HeadMoved"]);
  assert.match(result.stdout, /Not posted to the pull request. HeadMoved/);
  assert.deepEqual(state.log.filter(({ method }) => method !== "GET"), []);
});

test("a pending review that a person has written in is left alone", async () => {
  const { state, run } = await pullRequest("hidden");
  await run();
  state.reviews[0].comments.push({ body: "A thought of my own" });
  const before = structuredClone(state.reviews);
  assert.equal((await run({ submit: true })).run.pull_request.error.reason, "PendingReviewExists");
  assert.deepEqual(state.reviews, before);
});

test("an exception in a bundle is anchored through its source map", async () => {
  const space = workspace();
  const original = "export function total(cart) {\n  return cart.items.length; // added\n}\n";
  // One mapping: the bundle's first line is the source's second.
  const map = { version: 3, sources: ["webpack://shop/./src/cart.js"], names: [], mappings: "AACA" };
  const script = (text) => (_request, response) => response.writeHead(200, { "content-type": "text/javascript" }).end(text);
  const { url } = await site({
    "/": page(`<script src="/app.js"></script>`),
    "/app.js": script("(function(c){return c.items.length})({})\n//# sourceMappingURL=app.js.map\n"),
    "/app.js.map": script(JSON.stringify(map)),
  });
  const { state, pullRequest } = await github({ files: [changedFile("web/src/cart.js", original)] }, space);
  const result = await space.run([review({ capture: quick({ target: { url } }), pullRequest: { ...pullRequest, submit: true } }), token]);
  assert.equal(result.code, 1, result.stderr);
  assert.deepEqual(state.reviews[0].comments.map(({ path, line }) => [path, line]), [["web/src/cart.js", 2]]);
  assert.equal(state.reviews[0].state, "COMMENTED", "only a server error requests changes");
});
