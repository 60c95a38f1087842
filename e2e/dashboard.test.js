import assert from "node:assert/strict";
import { after, test } from "node:test";
import { expect, visit } from "../tests/report/browser.js";
import { site } from "../tests/support/site.js";
import { account, signedIn } from "./support/dashboard.js";
import { artifact, namespace, operatorOrigin, quick, review } from "./support/index.js";

const team = await namespace({ after }, "dashboard");

const [editor, reader, stranger, url] = await Promise.all([account(team, "editor", "edit"), account(team, "reader", "view"), account(team, "stranger"), team.shop("broken")]);
const first = await team.run(review({ capture: quick(url) }, "shop"));
const origin = await operatorOrigin();
const shop = `/ui/${team.name}/shop`;

const signIn = (t, token, path) => signedIn(t, token, origin + path);
const annotations = async () => (await team.get("acceptancereview", "shop")).metadata.annotations ?? {};

test("a wrong token is refused, and a right one leads to the page that was asked for until signing out", async (t) => {
  const tab = await signIn(t, "not-a-token", shop);
  await expect(tab.getByRole("alert")).toContainText("token");
  await tab.getByLabel("Kubernetes token").fill(` ${reader} `);
  await tab.keyboard.press("Enter");
  await expect(tab.locator("h1")).toHaveText("shop");
  const [cookie] = await tab.context().cookies();
  assert.ok(cookie.httpOnly && !cookie.value.includes(reader.slice(-20)));
  await tab.getByRole("button", { name: "Sign out" }).click();
  await tab.goto(origin + shop);
  await expect(tab.locator("h1")).toHaveText("Sign in");
});

test("a visitor with no rights sees no review and no run", async (t) => {
  const tab = await signIn(t, stranger, "/");
  await expect(tab.locator("main")).toContainText("No reviews to show");
  for (const path of [shop, `${shop}/runs/1`, `${shop}/events`]) assert.equal((await tab.goto(origin + path)).status(), 403, path);
});

test("a reader goes from the list to a finding in the report, and can change nothing", async (t) => {
  const tab = await signIn(t, reader, "/");
  await expect(tab.locator("a.review")).toContainText("Fail");
  await tab.locator("a.review").click();
  await tab.locator("a.entry").first().click();
  await expect(tab.frameLocator("iframe").locator(`#${first.status.topFindings[0].id}`)).toBeInViewport();
  await expect(tab.getByRole("button", { name: /Run again|Approve/ })).toHaveCount(0);
  assert.deepEqual(tab.complaints, []);
  for (const action of ["runs", "runs/1/approval"]) {
    const status = await tab.evaluate(async (path) => (await fetch(path, { method: "POST", body: new URLSearchParams() })).status, `${shop}/${action}`);
    assert.equal(status, 403, action);
  }
  assert.deepEqual(await annotations(), {});
});

test("neither a stored report nor another site can act with an editor's session", async (t) => {
  const tab = await signIn(t, editor, `${shop}/runs/1`);
  const report = tab.frameLocator("iframe").locator("h1");
  await expect(report).toHaveText("Not ready to ship");
  await assert.rejects(report.evaluate(() => globalThis.parent.document.title), /SecurityError/);
  await assert.rejects(report.evaluate((_, path) => fetch(path, { method: "POST", credentials: "include" }), `${shop}/runs`));

  // Another port of the same host, to which SameSite is no obstacle.
  const other = await site({ "/": `<form method="post" action="${origin}${shop}/runs"><button>Send</button></form>` });
  await tab.goto(other.url);
  await tab.getByRole("button").click();
  await expect(tab.locator("h1")).toHaveText("Forbidden");
  assert.deepEqual(await annotations(), {});
});

test("a signed link opens its run with no session", async (t) => {
  const tab = await visit(t, origin + new URL(artifact(first, "report").url).pathname);
  await tab.locator("#pages .tile").click();
  await expect(tab.locator("#viewer .canvas")).toBeVisible();
  assert.deepEqual(tab.complaints, []);
});

test("an editor runs the review again, watches it without reloading, and approves the run", async (t) => {
  const tab = await signIn(t, editor, shop);
  await tab.getByRole("button", { name: "Run again" }).dblclick();
  await expect(tab.getByRole("progressbar")).toBeVisible();
  await tab.evaluate("window.sameDocument = true");
  await team.finished("shop", { run: 2 });
  await expect(tab.locator("#runs li")).toHaveCount(2);
  assert.equal(await tab.evaluate("window.sameDocument"), true);

  await tab.getByRole("link", { name: "Open the report" }).click();
  await tab.getByRole("button", { name: "Approve", exact: true }).click();
  await tab.getByLabel("Also accept its findings").check();
  await tab.getByRole("button", { name: "Approve run 2" }).dblclick();
  await team.until("acceptancereview", "shop", ({ status }) => status.approval?.phase === "Applied");
  await expect(tab.locator("#now")).toContainText(`Run 2 was approved by system:serviceaccount:${team.name}:editor`);
  await tab.getByRole("link", { name: "Open the report" }).click();
  await expect(tab.frameLocator("iframe").locator("#about")).toContainText("its findings were accepted");
  assert.equal((await team.get("acceptancereview", "shop")).status.run, 2, "a double click starts one run");
});

test("a run has one time everywhere, and a broken address gives a page", async (t) => {
  const tab = await signIn(t, reader, "/ui");
  const time = /\d\d? \w+ \d{4}, \d\d:\d\d UTC/.exec(await tab.locator("a.review .when").innerText())[0];
  await tab.goto(`${origin}${shop}/`);
  for (const place of ["#now .facts", "#runs li >> nth=0"]) await expect(tab.locator(place)).toContainText(time);
  await tab.goto(`${origin}${shop}/runs/latest`);
  await expect(tab.frameLocator("iframe").locator(".hero .facts")).toContainText(time);
  const link = await tab.getByRole("link", { name: "Share" }).getAttribute("href");
  for (const path of [`${shop}/runs/two`, `${shop}/runs/99`, link.slice(0, -30), `${link}x`]) {
    await tab.goto(origin + path);
    await expect(tab.locator("h1")).toHaveText(/Not Found|Forbidden/);
  }
});
