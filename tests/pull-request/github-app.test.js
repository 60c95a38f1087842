// Posting as a GitHub App.
import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { test } from "node:test";
import { modelServer, opinion } from "../reviewers/model-server.js";
import { PAGES, captureOf, keySecret, modelAt } from "../reviewers/shop.js";
import { github } from "../support/github.js";
import { review, secret, workspace } from "../support/sightline.js";

const pair = () => generateKeyPairSync("rsa", { modulusLength: 2048, privateKeyEncoding: { type: "pkcs1", format: "pem" }, publicKeyEncoding: { type: "spki", format: "pem" } });
const { privateKey, publicKey } = pair();
const ALL = { pull_requests: "write", statuses: "write", contents: "write", issues: "write" };

async function posted({ key = privateKey, installed, fields, spec } = {}) {
  const space = workspace();
  const app = { clientId: "Iv23liStandIn", publicKey, tokens: [], permissions: ALL, ...installed };
  const { state, pullRequest: { tokenFrom, ...pullRequest } } = await github({ files: [], app }, space);
  Object.assign(pullRequest, { app: { clientId: "Iv23liStandIn", privateKeyFrom: tokenFrom }, ...fields });
  const result = await space.run([review({ capture: captureOf(PAGES.home), pullRequest, ...spec?.(pullRequest) }), keySecret(), secret("github", { token: key })]);
  assert.deepEqual(state.invalid, []);
  return { ...result, state, app };
}

test("an app posts a review that people can see and a status, with tokens for that repository and no more", async () => {
  const key = `\ufeff${privateKey.replaceAll("\n", "\r\n")}`;
  const { run, state, app, stderr } = await posted({ key, installed: { clockAhead: -45 }, fields: { commitStatus: {} } });
  assert.equal(run?.pull_request.error, null, stderr);
  assert.deepEqual([state.reviews.map((one) => one.state), state.statuses.map((one) => one.state)], [["COMMENTED"], ["success", "pending"]]);
  for (const { repositories, permissions } of app.tokens) assert.deepEqual([repositories, permissions], [["shop"], { pull_requests: "write", statuses: "write" }]);
});

test("an app that cannot post says why", async () => {
  // The working folder is no repository, so these runs end before they start a browser.
  const spec = () => ({ environment: { command: ["true"], port: 1 }, capture: {} });
  const cases = [
    [{ key: "ghp_a-token" }, /GitHubTokenInvalid.*privateKeyFrom/],
    [{ key: pair().privateKey }, /GitHubTokenInvalid.*pullRequest\.app/],
    [{ installed: { permissions: undefined } }, /PullRequestNotFound.*installed/],
    [{ installed: { permissions: { pull_requests: "read" } } }, /GitHubForbidden.*Give the app.*pull_requests/],
  ];
  for (const [given, expected] of cases) {
    const { run, state } = await posted({ ...given, spec });
    assert.match(`${run.pull_request.error.reason} ${run.pull_request.error.message}`, expected);
    assert.deepEqual(state.reviews, []);
  }
});

test("the reviewers' source is fetched with a token of the app that can only read", async () => {
  const server = await modelServer(() => opinion());
  const url = ({ apiUrl }) => apiUrl.replace("api/v3", "example/shop.git");
  const { state, app } = await posted({ spec: (pull) => ({ source: { git: { url: url(pull) } }, model: modelAt(server), reviewers: [{ name: "ux-critic" }] }) });
  const { token } = app.tokens.find(({ permissions }) => JSON.stringify(permissions) === '{"contents":"read"}');
  assert.equal(state.log.find((one) => one.url.startsWith("/example/shop.git/")).authorization, `Basic ${btoa(`x-access-token:${token}`)}`);
});

test("a review must have one way to authenticate that its forge knows", async () => {
  const tokenFrom = { secretKeyRef: { name: "github", key: "token" } };
  const cases = [[{ tokenFrom }, /one of tokenFrom and app/], [{ app: undefined }, /one of tokenFrom and app/], [{ apiUrl: "http://127.0.0.1:1/api/v1/" }, /only GitHub has apps/]];
  for (const [fields, expected] of cases) assert.match((await posted({ fields })).stderr, expected);
});
