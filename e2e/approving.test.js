// Deciding on a run's changes in the dashboard. The tests tell one story, in order.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { expect } from "../tests/report/browser.js";
import { page } from "../tests/support/site.js";
import { account, signedIn, submitToken } from "./support/dashboard.js";
import { namespace, operatorOrigin, quick, review } from "./support/index.js";

const WORDS = [["Total", "Sum"], ["Basket", "Cart"], ["Help", "Support"]];
const server = `require("http").createServer(({ url }, response) => {
  const [, number, version] = url.split("/"), word = ${JSON.stringify(WORDS)}[number % 3]?.[version];
  response.writeHead(200, { "content-type": "text/html" }).end(${JSON.stringify(page("<h2>Page NUMBER</h2><p>WORD</p>"))}.replace("NUMBER", number).replace("WORD", word));
}).listen(8000)`;

const team = await namespace({ after }, "approving");
const [editor, url, origin] = await Promise.all([account(team, "editor", "edit"), team.program("words", ["node", "-e", server]), operatorOrigin()]);
const viewports = [{ name: "one", width: 640, height: 300 }, { name: "two", width: 680, height: 300 }];
const spec = (version) => {
  const pages = Array.from({ length: 20 }, (_, number) => ({ name: `page-${number}`, path: `/${number}/${version}` }));
  return review({ capture: quick(url, { viewports, pages }), gate: { failOnChange: true } }, "shop");
};
await team.run(spec(0));
await team.run(spec(1));

const shop = `${origin}/ui/${team.name}/shop`;
const status = async () => (await team.get("acceptancereview", "shop")).status;

/** A tab on a run whose report is ready for keys. */
async function openRun(t, number, options) {
  const tab = await signedIn(t, editor, `${shop}/runs/${number}`, options);
  await expect.poll(() => tab.frames()[1]?.evaluate("document.hasFocus() && window.memory?.dashboard?.mayApprove").catch(() => false)).toBe(true);
  return Object.assign(tab, { report: tab.frameLocator("iframe") });
}

async function tickSome(tab) {
  await tab.getByRole("button", { name: "Approve", exact: true }).click();
  await tab.getByLabel("Only those that I tick").check();
}

test("ticking none cannot be sent, and Cancel forgets the ticks", async (t) => {
  const tab = await openRun(t, 2);
  await tickSome(tab);
  await expect(tab.locator("#confirm")).toBeDisabled();
  await tab.getByLabel("page-0--one").check();
  await tab.getByRole("button", { name: "Cancel" }).click();
  await tickSome(tab);
  await expect(tab.getByLabel("page-0--one")).not.toBeChecked();
});

test("a lost connection is noticed, and a reload keeps the open picture and the theme", async (t) => {
  const tab = await openRun(t, 2, { colorScheme: "light", viewport: { width: 375, height: 667 } });
  assert.ok((await tab.locator("iframe").boundingBox()).height > 667 * 0.8);
  await tab.context().setOffline(true);
  await expect(tab.getByRole("alert")).toContainText("connection is lost");
  await tab.context().setOffline(false);
  await expect(tab.getByRole("alert")).toBeHidden();
  await tab.keyboard.type("tr4");
  await expect(tab.locator("#heading")).toBeHidden();
  await tab.reload();
  await expect(tab.report.locator("#viewer [data-mode=regions]")).toHaveAttribute("aria-pressed", "true");
  await expect(tab.report.locator("html")).toHaveAttribute("data-scheme", "dark");
});

test("after a session has ended, an approval leads through the sign-in back to its run, and says that it was not made", async (t) => {
  const tab = await openRun(t, 2);
  await tab.getByRole("button", { name: "Approve", exact: true }).click();
  // Otherwise the page itself would notice first.
  await tab.route(tab.url(), (route) => (route.request().isNavigationRequest() ? route.fallback() : undefined));
  await tab.context().clearCookies();
  await tab.locator("#confirm").click();
  await submitToken(tab, editor);
  await expect(tab.locator("h1")).toHaveText("Run 2");
  await expect(tab.getByRole("alert")).toContainText("nothing was approved");
  assert.equal((await status()).approval, undefined);
});

test("forty shots from three causes are approved with five keys, and another open page follows", async (t) => {
  const [tab, other] = [await openRun(t, 2), await openRun(t, 2)];
  await tab.keyboard.type("ryyy");
  await expect(tab.locator("#approval")).toContainText("The whole run, with 40 changed screenshots");
  await expect(tab.locator("#decisions li:visible")).toHaveText([/Accept.*Total.*14 screenshots/, /Accept.*Basket.*14 screenshots/, /Accept.*Help.*12 screenshots/]);
  await tab.keyboard.press("Enter");
  await expect(tab.locator("#now")).toContainText("Run 2 was approved");
  await expect(tab.locator("#runs li").first()).toContainText(/Pass.*Baseline.*Approved/);
  await expect(other.locator("#heading")).toContainText("Pass");
  await expect(other.report.locator("h1")).toHaveText("Ready to ship");
});

test("an older run warns that the baseline goes back", async (t) => {
  const tab = await openRun(t, 1);
  await tab.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(tab.locator("#approval")).toContainText("The baseline is from run 2");
});

test("an approval is not shown above a later run, and one of two screenshots is called that", async (t) => {
  const back = spec(0);
  back.spec.capture = { ...back.spec.capture, pages: back.spec.capture.pages.slice(0, 2), viewports: viewports.slice(0, 1) };
  await team.run(back);
  const tab = await signedIn(t, editor, shop);
  await expect(tab.locator("#now")).toContainText("Not ready to ship");
  await expect(tab.locator("#now")).not.toContainText("approved by");

  const run = await openRun(t, 3);
  await run.report.locator(".change", { hasText: "'Sum' became" }).locator(".sides").click();
  await run.keyboard.type("y");
  await run.report.locator("#viewer [data-close]").click();
  await run.report.locator(".change", { hasText: "'Cart' became" }).locator(".sides").click();
  await run.keyboard.type("nWe say cart\nf");
  await expect(run.locator("#confirm")).toHaveText("Approve 1 screenshot and reject 1 change");
  await run.keyboard.press("Enter");
  await expect(run.locator("#now")).toContainText("1 screenshot of run 3 was approved and 1 change was rejected");
  await run.getByRole("link", { name: "Open the report" }).click();
  await expect(run.report.locator("#reasons")).toContainText(/Rejected by .*editor in run 3.*We say cart/);
});

test("a pass of one page after that failure, or a verdict from before an edit, is not counted as ready", async (t) => {
  const tab = await signedIn(t, editor, `${origin}/ui`);
  await team.sightline(["approve", "shop", "--shot", "page-0--two"]);
  const { stdout } = await team.sightline(["start", "shop", "--pages", "page-0", "--wait"]);
  assert.deepEqual((({ run, verdict }) => [run, verdict])(await status()), [4, "pass"], stdout);
  await expect(tab.locator("a.review")).toContainText("Partial");
  await expect(tab.locator(".tallies dd")).toHaveText(["1", "0", "0", "0"]);
  await team.patch("acceptancereview", "shop", { spec: { suspend: true, revision: "next" } });
  await expect(tab.locator("a.review")).toContainText("Outdated");
  await expect(tab.locator(".tallies dd")).toHaveText(["1", "0", "0", "0"]);
});
