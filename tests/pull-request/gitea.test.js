// A pull request on a real Gitea, from its push to its merge. The tests tell one story, in order.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startGitea } from "../support/apps/gitea.js";
import { PASSWORD } from "../support/apps/process.js";
import { lineOf } from "../support/github.js";
import { review, secret, workspace } from "../support/sightline.js";
import { page } from "../support/site.js";
import { environment, git, node, quick, saving } from "./setup.js";

const app = (label, saves) => `require("http").createServer((request, response) => {
  try {
    if (request.method === "POST") ${saves};
  } catch (error) {
    console.error(error);
  }
  response.setHeader("content-type", "text/html");
  response.end(${JSON.stringify(page(`<form method="post"><button style="padding: 14px">${label}</button></form>`))});
}).listen(process.env.PORT, "127.0.0.1");
`;
const BROKEN = app("Save it all", "request.price.toFixed(2)");

const [gitea, space] = [await startGitea(), workspace()];
const SHOP = "/repos/demo/shop";

/** Resolves to the reply's body, or to its status if that is a refusal. */
async function api(method, path, body, user = "demo") {
  const headers = { authorization: `Basic ${btoa(`${user}:${PASSWORD}`)}`, "content-type": "application/json" };
  const response = await fetch(`${gitea.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
  return response.ok ? JSON.parse((await response.text()) || "true") : response.status;
}

function push(branch, files) {
  for (const [name, content] of Object.entries(files)) space.write(name, content);
  git(space, "add", ...Object.keys(files));
  git(space, "commit", "--message", "Change the shop");
  git(space, "push", "origin", `HEAD:refs/heads/${branch}`);
  return git(space, "rev-parse", "HEAD");
}

const tokenOf = async (user, ...scopes) => (await api("POST", `/users/${user}/tokens`, { name: "sightline", scopes }, user)).sha1;
await api("POST", "/admin/users", { username: "bot", email: "bot@example.com", password: PASSWORD, must_change_password: false });
await api("PUT", `${SHOP}/collaborators/bot`, { permission: "write" });
const token = await tokenOf("bot", "write:repository");

git(space, "clone", `${gitea.url.replace("//", `//demo:${PASSWORD}@`)}/demo/shop.git`, ".");
push("main", { "src/the shop é.cjs": app("Save", "console.log('saved')") });
await api("POST", `${SHOP}/branch_protections`, { rule_name: "main", enable_status_check: true, status_check_contexts: ["sightline/shop"] });
const flows = [{ ...saving, pathPatterns: ["src/**"] }, { ...saving, name: "cart", pathPatterns: ["cart/**"] }];
const spec = { environment: await environment({ command: [process.execPath, "src/the shop é.cjs"] }), capture: quick({ flows }), gate: { failOnChange: true } };
const released = await space.run(review(spec, "shop"));
assert.equal(released.code, 0, released.stdout + released.stderr);

// More files than Gitea lists on a page come before the one that matters.
const docs = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`docs/${n}.md`, `Page ${n}\n`]));
let head = push("label", { ...docs, "src/the shop é.cjs": BROKEN });
const { number } = await api("POST", `${SHOP}/pulls`, { head: "label", base: "main", title: "Say what is saved" });
const PULL = `${SHOP}/pulls/${number}`;

function reviewed(fields, { as = token, ...more } = {}) {
  const tokenFrom = { secretKeyRef: { name: "gitea", key: "token" } };
  const pullRequest = { apiUrl: `${gitea.url}/api/v1`, repository: "demo/shop", number, head, tokenFrom, ...fields };
  return space.run([review({ ...spec, pullRequest, ...more }, "shop"), secret("gitea", { token: as })]);
}
const statuses = async () => (await api("GET", `${SHOP}/commits/${head}/statuses`)).toSorted((a, b) => a.id - b.id).map(({ status }) => status);
const merge = () => api("POST", `${PULL}/merge`, { Do: "merge" });

test("a push that throws gets a comment on its line, a request for changes and a status that stops the merge", async () => {
  const { code, run, stderr } = await reviewed({ submit: true, commitStatus: {} });
  assert.deepEqual([code, run.pull_request.error], [1, null], stderr);
  assert.match(run.notes.join(), /no changed file matches their pathPatterns: cart/);
  const [posted, ...others] = await api("GET", `${PULL}/reviews`);
  assert.deepEqual([posted.state, posted.commit_id, posted.html_url, others], ["REQUEST_CHANGES", head, run.pull_request.review_url, []]);
  assert.match(posted.body, /It has no location in the code/);
  const comments = await api("GET", `${PULL}/reviews/${posted.id}/comments`);
  assert.deepEqual(comments.map(({ path, position }) => [path, position]), [["src/the shop é.cjs", lineOf(BROKEN, "toFixed")]]);
  assert.match(comments[0].body, /TypeError: Cannot read properties of undefined/);
  assert.deepEqual([await statuses(), await merge()], [["pending", "failure"], 405]);
});

test("a person's unsent comments are never published, and an administrator's token is not stopped by someone else's", async () => {
  const unsent = await api("POST", `${PULL}/reviews`, { comments: [{ path: "docs/1.md", new_position: 1, body: "Not sure yet" }], body: "Later" }, "bot");
  const quickly = { environment: { ...spec.environment, command: node("process.exit(1)") } };
  assert.equal((await reviewed({}, quickly)).run.pull_request.error.reason, "PendingReviewExists");
  const as = await tokenOf("demo", "write:repository", "read:user");
  assert.equal((await reviewed({}, { ...quickly, as })).run.pull_request.error, null);
  const reviews = (await api("GET", `${PULL}/reviews`)).slice(1);
  assert.deepEqual(reviews.map(({ user, state }) => `${user.login} ${state}`), ["bot PENDING", "demo COMMENT"]);
  await api("DELETE", `${PULL}/reviews/${unsent.id}`, undefined, "bot");
});

test("the fix still changes the page, so the pull request merges only after an approval", async () => {
  head = push("label", { "src/the shop é.cjs": app("Save it all", "console.log('saved')") });
  const { code, run } = await reviewed({ commitStatus: {} });
  assert.deepEqual([code, run.pull_request.error, [...new Set(run.issues.map(({ rule }) => rule))]], [1, null, ["visual-change"]]);
  const last = (await api("GET", `${PULL}/reviews`)).at(-1);
  assert.deepEqual([last.state, last.commit_id, last.comments_count, await merge()], ["COMMENT", head, 0, 405]);

  for (const time of ["first", "second"]) {
    const approved = await space.cli(["approve", "shop", "--store", ".sightline"]);
    assert.deepEqual([approved.code, approved.stderr, await statuses()], [0, "", ["pending", "failure", "success"]], time);
  }
  assert.equal(await merge(), true);
  git(space, "pull", "origin", "main");
  assert.match(space.text("src/the shop é.cjs"), /Save it all/);
});
