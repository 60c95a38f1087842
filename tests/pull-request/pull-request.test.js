import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { installDjango } from "../support/apps/django.js";
import { exec } from "../support/apps/process.js";
import { HEAD, changedFile, github, lineOf } from "../support/github.js";
import { OPERATIONS } from "../support/github-rules.js";
import { review, root, secret, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { SERVER, commit, environment, node, quick, saving, serverChange, source, token } from "./setup.js";

const posts = (state, ending) => state.log.filter(({ method, url }) => method === "POST" && url.endsWith(ending));

/** A pull request on the application with `faults`. `run` reviews it, with any more fields of `pullRequest`. */
async function pullRequest(faults, { state = {}, flows = [saving], ...fields } = {}) {
  const space = workspace();
  const head = commit(space, faults);
  const hub = await github({ files: [serverChange], head, ...state }, space);
  const env = [{ name: "DATABASE_URL", valueFrom: { secretKeyRef: { name: "db", key: "url" } } }];
  const spec = { environment: await environment({ command: [process.execPath, SERVER], env }), capture: quick({ flows }), ...fields };
  const database = secret("db", { url: "postgres://shop:hunter2@db/shop" });
  async function run(more, args) {
    const result = await space.run([review({ ...spec, pullRequest: { ...hub.pullRequest, head, ...more } }), token, database], args);
    assert.deepEqual(hub.state.invalid, []);
    return result;
  }
  return { space, state: hub.state, head, run };
}

test("the stand-in refuses what GitHub's description does not allow", async () => {
  const { state, pullRequest } = await github({ files: [serverChange] }, workspace());
  const status = async (path, body) => {
    const request = { method: body ? "POST" : "GET", body: JSON.stringify(body), headers: { authorization: `Bearer ${state.token}` } };
    return (await fetch(`${pullRequest.apiUrl}/repos/example/shop/${path}`, request)).status;
  };
  const refused = [
    await status("pulls/42/files?perPage=100"),
    await status("pulls/42/reviews", { comments: [{ path: SERVER, line: "9", side: "RIGHT", body: "x" }] }),
    await status("pulls/42/reviews", { commit: HEAD }),
    await status(`statuses/${HEAD}`, { state: "passed" }),
  ];
  assert.deepEqual([refused, state.invalid.length, await status(`statuses/${HEAD}`, { state: "success" })], [Array(4).fill(422), 4, 201]);
});

test("a Django view's hidden exception is a comment on its added line, after a real migration", async () => {
  const [space, path] = [workspace(), "shop/products/views.py"];
  const views = readFileSync(join(root, "e2e/apps/django", path), "utf8");
  const { state, pullRequest } = await github({ files: [changedFile(path, views)], head: commit(space, "") }, space);
  const settings = workspace();
  settings.write("settings.py", `from shop.settings import *\nDATABASES["default"]["NAME"] = "shop.sqlite3"\n`);
  const variables = { PYTHONPATH: [await installDjango(), join(root, "e2e/apps/django"), settings.dir].join(":"), DJANGO_SETTINGS_MODULE: "settings" };
  const django = (...args) => ["python3", "-m", "django", ...args];
  const app = await environment({
    env: Object.entries(variables).map(([name, value]) => ({ name, value })),
    readyPath: "/healthz",
    migrate: { statusCommand: django("sqlmigrate", "products", "0001"), applyCommand: django("migrate") },
  });
  app.command = django("runserver", "--noreload", `127.0.0.1:${app.port}`);
  const capture = quick({ flows: [{ ...saving, path: "/products/1/edit", steps: [{ click: { selector: "button" } }] }] });
  const { code, run, stderr } = await space.run([review({ environment: app, capture, pullRequest }), token]);
  assert.deepEqual([code, run.counts.blocking, state.invalid], [1, 1, []], stderr);
  const [{ comments }] = state.reviews;
  assert.deepEqual(comments.map(({ path, line }) => [path, line]), [[path, lineOf(views, `POST["price"]`)]]);
  assert.match(comments[0].body, /MultiValueDictKeyError[^]*looks up something that is not there/);
});

test("an exception behind a success message is a pending comment on its added line, posted once", async () => {
  const docs = Array.from({ length: 150 }, (_, n) => ({ filename: `docs/${n}.png`, status: "added" }));
  const mishaps = [
    { method: "GET", status: 403, message: "You have exceeded a secondary rate limit", headers: { "retry-after": "1" } },
    ...Array(2).fill({ method: "POST", status: 502, message: "Bad gateway", afterEffect: true }),
  ];
  const flows = [{ ...saving, pathPatterns: ["tests/pull-request/**"] }, { ...saving, name: "cart", pathPatterns: ["src/cart/**"] }];
  const { state, run, space, head } = await pullRequest("hidden", { state: { files: [...docs, serverChange], mishaps }, flows });
  const first = await run({ commitStatus: { context: "sightline" } });

  assert.equal(first.code, 1, first.stderr);
  assert.deepEqual(first.run.issues.map(({ rule, standing }) => [rule, standing]), [["server-exception", "blocking"]]);
  assert.deepEqual([...new Set(first.manifest.shots.map(({ flow }) => flow))], ["save"]);
  assert.match(first.run.notes.join(), /Flows skipped because no changed file matches their pathPatterns: cart/);
  assert.ok(state.log[1].at - state.log[0].at >= 1000, "it waited as long as it was told to");
  assert.equal(posts(state, "/reviews").length, 1);
  const [{ comments, ...posted }] = state.reviews;
  assert.deepEqual([posted.state, posted.commit_id], ["PENDING", head]);
  assert.deepEqual(comments.map(({ path, line }) => [path, line]), [[SERVER, lineOf(source, "toFixed")]]);
  assert.match(comments[0].body, /TypeError: Cannot read properties of undefined[^]*To fix:/);
  assert.deepEqual(state.statuses.map(({ sha, state, context }) => [sha, state, context]), [[head, "failure", "sightline"], [head, "pending", "sightline"]]);
  assert.deepEqual(space.json("out/ledger.json").flows_that_may_have_left_data, ["save"]);

  state.head = commit(space, "");
  const partial = await run({ commitStatus: {}, head: state.head }, ["--pages", "cart"]);
  assert.deepEqual([partial.code, partial.run.pull_request.error?.reason, state.statuses.length], [0, "PartialRun", 2], partial.stdout + partial.stderr);
  assert.equal((await run({ commitStatus: {}, head: state.head })).code, 0);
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
  for (const text of [JSON.stringify(state.reviews), ...["run.json", "server.log", "report.html"].map((name) => space.text("out", name))]) {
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

test("findings without a line are still there after a person has submitted the pending review with words of their own", async () => {
  const mishaps = [];
  const { state, run } = await pullRequest("old", { state: { files: [{ filename: "logo.png", status: "modified" }], mishaps } });
  await run();
  // The next run replaces that review, and the answer to the comment that keeps its findings is lost.
  mishaps.push({ method: "POST", url: "/api/graphql", status: 502, afterEffect: true });
  assert.deepEqual([(await run()).run.pull_request.error, mishaps, state.reviews.length], [null, [], 1]);
  const [posted] = state.reviews;
  OPERATIONS["POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}/events"]({ state, review: posted, body: { event: "COMMENT", body: "Please look." } });
  assert.deepEqual([posted.body, posted.comments.map(({ subject_type }) => subject_type)], ["Please look.", ["file"]]);
  assert.match(posted.comments[0].body, /run 2[^]*RangeError: an older line/);
});

test("comments that GitHub refuses go into the body, which counts what it has no room for", async () => {
  const { state, run } = await pullRequest("hidden many", { state: { stale: true } });
  await run();
  assert.deepEqual(posts(state, "/reviews").map(({ status }) => status), [422, 200]);
  assert.match(state.reviews[0].body, /TypeError[^]*\d+ more findings did not fit here/);
});

test("a fixer's pass is posted on the commit that it pushed, and never on the one that failed", async () => {
  for (const pushes of [false, true]) {
    const fixer = await site({
      "/": (_request, response) => {
        space.write("faults.txt", "");
        response.end(JSON.stringify(pushes ? { head: (state.head = commit(space, "")) } : {}));
      },
    });
    const command = node(`fetch("${fixer.url}").then((reply) => reply.text()).then((result) => {
      require("fs").writeFileSync(process.env.SIGHTLINE_RESULT, result);
      process.exit();
    })`);
    const { state, space, head, run: reviewed } = await pullRequest("alpha", { flows: [], fix: { command } });
    const { code, run } = await reviewed({ commitStatus: {} });
    assert.deepEqual([code, run.iteration, run.pull_request.error?.reason], [0, 2, pushes ? undefined : "FixNotPushed"]);
    const results = state.statuses.filter(({ state }) => state !== "pending").map(({ sha, state }) => [sha, state]);
    assert.deepEqual([results, state.statuses.length], [[[state.head, pushes ? "success" : "failure"], [head, "failure"]], 4]);
  }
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
  state.reviews[0].comments[0].body = `A thought of my own. ${state.reviews[0].comments[0].body}`;
  const before = structuredClone(state.reviews);
  assert.equal((await run({ submit: true })).run.pull_request.error.reason, "PendingReviewExists");
  assert.deepEqual(state.reviews, before);
});

test("an exception in compiled JavaScript is anchored through its source map", async () => {
  const space = workspace();
  const original = "interface Cart {\n  items: string[];\n}\n\nfunction total(cart: Cart) {\n  return cart.items.length; // added\n}\ntotal({} as Cart);\n";
  space.write("src/cart.ts", original);
  await exec(join(root, "node_modules/.bin/tsc"), ["src/cart.ts", "--sourceMap", "--outDir", "dist", "--lib", "es5"], { cwd: space.dir });
  assert.notEqual(lineOf(space.text("dist/cart.js"), "cart.items"), 6);
  const script = (text) => (_request, response) => response.writeHead(200, { "content-type": "text/javascript" }).end(text);
  const { url } = await site({
    "/": page(`<script src="/dist/cart.js"></script>`),
    "/dist/cart.js": script(space.text("dist/cart.js")),
    "/dist/cart.js.map": script(space.text("dist/cart.js.map")),
  });
  const { state, pullRequest } = await github({ files: [changedFile("web/src/cart.ts", original)] }, space);
  const result = await space.run([review({ capture: quick({ target: { url } }), pullRequest: { ...pullRequest, submit: true } }), token]);
  assert.equal(result.code, 1, result.stderr);
  assert.deepEqual(state.reviews[0].comments.map(({ path, line }) => [path, line]), [["web/src/cart.ts", 6]]);
  assert.equal(state.reviews[0].state, "COMMENTED", "only a server error requests changes");
});
