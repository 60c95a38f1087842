// One run in which a reviewer uses every tool on a real capture, a Git server and a pull request.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { git, token } from "../pull-request/setup.js";
import { changedFile, github } from "../support/github.js";
import { ONE_VIEWPORT, review, secret, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { calls, claim, modelServer, opinion } from "./model-server.js";
import { keySecret, modelAt } from "./shop.js";

const CART = "let total = sum(rows);\ntotal -= 3; // added\n";
const GIT_TOKEN = "git-token-0123456789";

/** Serves the repository in `space` to those who have the token. */
function gitServer(space) {
  const serve = async (request, response) => {
    if (request.headers.authorization !== `Basic ${btoa(`x-access-token:${GIT_TOKEN}`)}`) return response.writeHead(401).end();
    const advertises = request.method === "GET";
    const options = { input: await buffer(request), env: { ...process.env, GIT_PROTOCOL: request.headers["git-protocol"] } };
    response.setHeader("content-type", `application/x-git-upload-pack-${advertises ? "advertisement" : "result"}`);
    response.end(execFileSync("git", ["upload-pack", "--stateless-rpc", ...(advertises ? ["--advertise-refs"] : []), space.dir], options));
  };
  return site({ "/shop/info/refs": serve, "/shop/git-upload-pack": serve });
}

test("a reviewer reads the page's replies, links and source, and its finding is anchored in the pull request", async () => {
  const [repository, work] = [workspace(), workspace()];
  Object.entries({ "src/cart.js": CART, ".env": "HIDDEN=1" }).forEach(([name, text]) => repository.write(name, text));
  for (const command of [["init"], ["add", "."], ["commit", "--message", "Add the cart"]]) git(repository, ...command);
  const [remote, { pullRequest }] = [await gitServer(repository), await github({ head: git(repository, "rev-parse", "HEAD"), files: [changedFile("src/cart.js", CART)] }, work)];

  const data = (body) => (_, response) => response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  const fields = `<label>Code <input id="code"></label> <label>PIN <input id="pin" type="password"></label> <label>Card <input id="card"></label>`;
  const shop = await site({
    "/": page(`<p id="total">Total 12</p><a href="/nowhere">Pay</a><p>${fields}</p><script>fetch("/api/cart?key=in-query"); fetch("/private")</script>`),
    "/api/cart": data({ total: 15, accessToken: "in-field" }),
    "/private": data({ note: "not-allowed" }),
  });
  const fill = (name, value) => ({ fill: { selector: `#${name}`, value } });
  const flows = [{ name: "pay", steps: [fill("code", "TEA10"), fill("pin", "typed-pin"), fill("card", "typed-card")] }];
  const capture = { target: { url: shop.url }, viewports: ONE_VIEWPORT, pages: [{ name: "cart", path: "/", as: ["anonymous"] }], flows, mask: ["#card"], keepReplies: ["/api/**"] };

  const looks = ["replies", "links", "accessibility"].map((tool) => ({ tool, target: "cart" }));
  const reads = [{ tool: "list_files" }, { tool: "search", query: "total -=" }, { tool: "read_file", target: ".env" }, { tool: "diff" }];
  const found = (shot) => claim({ shot, quote: "Total 12", file: "src/cart.js", line: 2, code: "total -= 3;", category: "wrong_data" });
  const server = await modelServer(({ shots }, count) => (count === 1 ? calls(...looks, ...reads) : opinion({ findings: [found(shots[0])] })));
  const source = { git: { url: `${remote.url}/shop`, tokenFrom: { secretKeyRef: { name: "git", key: "token" } } } };
  const resources = [review({ capture, pullRequest, source, model: modelAt(server), reviewers: [{ name: "security-auditor" }] }), keySecret(), token, secret("git", { token: GIT_TOKEN })];
  const { run, stderr } = await work.run(resources);

  const { text } = server.asked[1] ?? assert.fail(stderr);
  for (const expected of [
    '{"total":15,"accessToken":"[redacted]"}', 'link "Pay" -> /nowhere', 'heading "Test page"', "list_files:\nsrc/cart.js\n",
    "src/cart.js:2: total -= 3;", "may not be read", "+++ src/cart.js", '"fill #code" with "TEA10"',
  ]) assert.ok(text.includes(expected), `${expected} is not in ${text}`);
  const stored = readdirSync(work.path("out/api")).map((name) => work.text("out/api", name));
  assert.doesNotMatch([text, work.text("out/manifest.json"), ...stored].join(), /in-query|in-field|not-allowed|typed-|HIDDEN/);
  const { id } = run.issues.find(({ rule }) => rule === "review/wrong_data");
  const { file, line, unanchored } = run.pull_request.diagnoses.find(({ issue }) => issue === id);
  assert.deepEqual([file, line, unanchored], ["src/cart.js", 2, null]);
});
