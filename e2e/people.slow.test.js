// People who have no Kubernetes token sign in through Gitea. The tests tell one story, in order.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { expect } from "../tests/report/browser.js";
import { page } from "../tests/support/site.js";
import { SYSTEM, artifact, eventually, kubectl, namespace, operatorPods, quick, review } from "./support/index.js";
import { APPROVER, EXTERNAL_URL, identityProvider } from "./support/provider.js";

// It shows the word in its path, and logs what is posted to it.
const server = `require("http").createServer((request, response) => {
  require("stream/consumers").text(request).then(console.log);
  response.writeHead(200, { "content-type": "text/html" }).end(${JSON.stringify(page("<p>WORD</p>"))}.replace("WORD", request.url.slice(1)));
}).listen(8000)`;

const team = await namespace({ after }, "people");
const shop = `/ui/${team.name}/shop`;

async function changeThePage() {
  const url = await team.program("words", ["node", "-e", server]);
  const notify = [{ webhook: { url, format: "Slack" }, when: ["Failed"] }];
  const spec = (word) => review({ capture: quick(url, { pages: [{ name: "home", path: `/${word}` }] }), gate: { failOnChange: true }, notify }, "shop");
  await team.run(spec("Basket"));
  return team.run(spec("Cart"));
}
const [provider, changed] = await Promise.all([identityProvider({ after }, team), changeThePage()]);
const [designer, stranger] = [await provider.person("designer", "design"), await provider.person("stranger")];
await team.kubectl(["create", "rolebinding", "design", "--clusterrole", APPROVER, "--group", designer.group]);

const post = (tab, path) => tab.evaluate(async (to) => (await fetch(to, { method: "POST", body: new URLSearchParams() })).status, path);
const cookiesOf = async (tab) => ({ cookies: await tab.context().cookies(`${EXTERNAL_URL}/ui`), origins: [] });
let session, ended;

test("a designer follows a shared report through the provider, and records its decisions with only the approver role", async (t) => {
  assert.equal(changed.status.verdict, "fail");
  const tab = await provider.open(t, artifact(changed, "report").url);
  await expect(tab.getByRole("link", { name: "Approve in the dashboard" }).first()).toHaveAttribute("href", `${shop}/runs/2`);
  await tab.getByRole("button", { name: "Review 1 change" }).first().click();
  await tab.getByLabel("Comment on this change").fill("Shorter & <better>");
  await tab.getByRole("button", { name: "Accept" }).click();
  await tab.getByRole("link", { name: "Record them in the dashboard" }).click();
  await provider.authorize(tab, "designer");

  await expect(tab.locator("#decisions")).toContainText("Shorter & <better>");
  await expect(tab.getByRole("button", { name: "Run again" })).toHaveCount(0);
  await tab.locator("#confirm").click();
  const { status } = await team.until("acceptancereview", "shop", (one) => one.status.approval?.phase === "Applied");
  assert.deepEqual([status.approval.by, status.verdict], [designer.user, "pass"]);
  assert.equal(await post(tab, `${shop}/runs`), 403);
  session = await cookiesOf(tab);
  assert.deepEqual(session.cookies.map(({ name, httpOnly }) => [name, httpOnly]), [["sightline-session", true]]);

  const edit = ["annotate", "acceptancereview", "shop", "a=b", "--as", designer.user, "--as-group", designer.group];
  await assert.rejects(team.kubectl(edit), /cannot patch/);
});

test("the Slack message leads to the page where one approves", async (t) => {
  const [, link] = await eventually("the message", async () => /<([^|]+)\|approve in the dashboard>/.exec(await team.kubectl(["logs", "deployment/words"])));
  await expect((await provider.open(t, link, { storageState: session })).locator("h1")).toHaveText("Run 2");
});

test("a person who declines is not signed in, and one with no role may do nothing", async (t) => {
  const tab = await provider.authorize(await provider.open(t, shop), "stranger", "Cancel");
  await expect(tab.getByRole("alert")).toContainText("access_denied");
  await tab.getByRole("link", { name: "Sign in with Gitea" }).click();
  await tab.getByRole("button", { name: "Authorize Application" }).click();
  await expect(tab.locator("main")).toContainText(`${stranger.user} may not get`);
  assert.equal(await post(tab, `${shop}/runs/2/approval`), 403);

  // The provider's answer counts once, and only in the browser that asked for it.
  const answer = tab.asked.findLast((url) => url.includes("/ui/callback?code="));
  await tab.goto(answer);
  for (const one of [tab, await provider.open(t, answer)]) await expect(one.getByRole("alert")).toContainText("did not begin in this browser");
  ended = await cookiesOf(tab);
});

test("signing out ends the session for a copy of its cookie, and a restart neither revives it nor ends another", async (t) => {
  const [tab, copy, other] = await Promise.all([ended, ended, session].map((storageState) => provider.open(t, "/ui", { storageState })));
  await expect(copy.locator(".who")).toHaveText(stranger.user);
  await tab.getByRole("button", { name: "Sign out" }).click();
  await expect(copy.locator("h1")).toHaveText("Sign in");

  await kubectl(["delete", "pod", (await operatorPods())[0].metadata.name, "--namespace", SYSTEM]);
  await Promise.all([copy, other].map((one) => one.goto(EXTERNAL_URL + shop)));
  await expect(copy.locator("h1")).toHaveText("Sign in");
  await expect(other.locator("h1")).toHaveText("shop");
});
