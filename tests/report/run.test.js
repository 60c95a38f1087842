import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { parse } from "yaml";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { expect, visit } from "./browser.js";
import { MARKUP, story } from "./story.js";

const shop = await story();
const { issues } = shop.run;
const faint = issues.find((issue) => issue.rule === "contrast");

// Alone in a folder, as it is when it comes by mail.
const attachment = workspace().path("report.html");
copyFileSync(shop.path("out/report.html"), attachment);
const report = pathToFileURL(attachment).href;

const shown = (tab) => tab.locator(".finding:visible").evaluateAll((cards) => cards.map((card) => card.id).sort());
const ids = (holds) => issues.filter(holds).map((issue) => issue.id).sort();

test("the first screen says whether to ship, why not and what is new, and asks for nothing", async (t) => {
  const tab = await visit(t, report);
  await expect(tab.locator("h1")).toHaveText("Not ready to ship");
  await expect(tab.locator(`#reasons a[href="#${shop.run.pass_if_fixed[0]}"]`)).toBeInViewport({ ratio: 1 });
  await expect(tab.locator("#news h2")).toHaveText("Since run 1");
  await expect(tab.locator("#news").getByText(shop.run.fixed[0].description)).toBeInViewport();
  assert.deepEqual([tab.asked, tab.complaints], [[report], []]);
});

test("the scorecard has each reviewer's change and trend, the criteria and the pending decisions", async (t) => {
  const tab = await visit(t, report);
  const critic = tab.locator(".score", { hasText: "ux-critic" });
  await expect(critic.locator(".delta")).toHaveText("+6");
  await expect(critic.getByRole("img")).toHaveAccessibleName("Scores, oldest first: 80, 86");
  await expect(tab.locator("#criteria")).toContainText("1 of 1 met");
  await expect(tab.locator("#decisions")).toContainText("Should the cart open in a new page?");
  await expect(tab.locator("#decisions")).toContainText("approve this run");
});

test("a finding is outlined where its element is, also on a screenshot at twice the scale", async (t) => {
  const tab = await visit(t, report);
  const card = tab.locator(`#${faint.id}`);
  await expect(card).toContainText(faint.measurement);
  await expect(card).toContainText(faint.recommendation);
  await expect(card.locator(".crop .outline")).toBeVisible();

  await card.getByText(/places on/).click();
  await card.locator("details").getByRole("link", { name: "home, mobile" }).click();
  const [outline, canvas] = await Promise.all([".pointed .outline", ".canvas"].map((it) => tab.locator(`#viewer ${it}:visible`).boundingBox()));
  const mobile = shop.manifest.shots.find((shot) => shot.page === "home" && shot.viewport.scale === 2);
  const { box } = faint.occurrences.find((at) => at.shot === mobile.id);
  assert.equal(canvas.width, 375);
  const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  const [drawn, real] = [middle(outline), middle(box)];
  assert.ok(Math.hypot(drawn[0] - canvas.x - real[0], drawn[1] - canvas.y - real[1]) < 2, `${drawn} for ${real}`);
});

test("each filter leaves the findings that match, and they combine", async (t) => {
  const tab = await visit(t, report);
  const cases = [
    ["Severity", "Low", (issue) => issue.severity === "low"],
    ["Category", "Contrast", (issue) => issue.category === "contrast"],
    ["Page", "about", (issue) => issue.occurrences.some((at) => at.page === "about")],
    ["Reviewer", "ux-critic", (issue) => issue.reviewer === "ux-critic"],
    ["Standing", "Waived", (issue) => issue.standing === "waived"],
  ];
  for (const [name, value, holds] of cases) {
    await tab.getByRole("combobox", { name }).selectOption(value);
    assert.deepEqual(await shown(tab), ids(holds), name);
    await tab.getByRole("button", { name: "Clear filters" }).click();
  }
  await tab.getByLabel("New only").check();
  assert.deepEqual(await shown(tab), ids((issue) => issue.new));
  assert.ok(issues.some((issue) => !issue.new));
  await tab.getByRole("searchbox").fill(faint.fingerprint.toUpperCase());
  assert.deepEqual(await shown(tab), [faint.id]);
  await expect(tab.locator("#shown")).toContainText(`Showing 1 of ${issues.length}`);
});

test("a search takes words in any order, and only those that say something of the finding", async (t) => {
  const tab = await visit(t, report);
  const cases = [["home CONTRAST", (issue) => issue === faint], ["blocking", (issue) => issue.standing === "blocking"], ["copy", () => false]];
  for (const [words, holds] of cases) {
    await tab.getByRole("searchbox").fill(words);
    assert.deepEqual(await shown(tab), ids(holds), words);
  }
  await tab.keyboard.press("Escape");
  await expect(tab.getByRole("searchbox")).not.toBeFocused();
  await tab.getByRole("searchbox").fill("contrast home");
  await tab.keyboard.press("Enter");
  await expect(tab.locator(`#${faint.id}`)).toBeFocused();

  await tab.goto("about:blank");
  await tab.goBack();
  await expect(tab.getByRole("searchbox")).toHaveValue("contrast home");
  assert.deepEqual(await shown(tab), [faint.id]);
  await tab.locator("#reasons .foot a").click();
  assert.deepEqual(await shown(tab), ids(() => true));
});

test("a link leads to its finding, even past a filter", async (t) => {
  const tab = await visit(t, `${report}#${faint.id}`);
  await expect(tab.locator(`#${faint.id}`)).toBeFocused();
  await tab.getByRole("searchbox").fill("nothing has these words");
  await tab.locator("#reasons a.entry").first().click();
  await expect(tab.locator(`#${issues[0].id}`)).toBeInViewport();
});

test("the keyboard moves among findings, opens a screenshot, and comes back", async (t) => {
  const tab = await visit(t, report);
  for (const [key, index] of [["j", 0], ["j", 1], ["k", 0]]) {
    await tab.keyboard.press(key);
    await expect(tab.locator(".finding").nth(index)).toBeFocused();
  }
  await tab.keyboard.press("Enter");
  await expect(tab.locator("#viewer .notes")).toContainText(issues[0].id);
  await tab.keyboard.press("Escape");
  await expect(tab).toHaveURL(new RegExp(`#${issues[0].id}$`));
  await expect(tab.locator(`#${issues[0].id}`)).toBeFocused();
  await tab.keyboard.type("/jt");
  await expect(tab.getByRole("searchbox")).toHaveValue("jt");
});

test("a change shows as a slider, side by side and highlighted", async (t) => {
  const tab = await visit(t, report);
  await tab.locator(".change", { hasText: "#cccccc" }).getByRole("link", { name: "Slider" }).click();
  const layers = tab.locator("#viewer .layers");
  const hasDarkPrice = async () => {
    const { box } = faint.occurrences[0];
    const at = await layers.boundingBox();
    const { data } = PNG.sync.read(await tab.screenshot({ clip: { ...box, x: at.x + box.x, y: at.y + box.y } }));
    return data.some((level) => level < 80);
  };
  await expect(tab.locator("#viewer .halves b")).toHaveText(["Before", "After"]);
  const [slider, end] = await Promise.all([tab.getByRole("slider"), tab.getByText("Only before")].map((it) => it.boundingBox()));
  await tab.mouse.move(slider.x + slider.width / 2, slider.y + slider.height / 2);
  await tab.mouse.down();
  await tab.mouse.move(end.x + end.width / 2, slider.y + slider.height / 2);
  await tab.mouse.up();
  await expect.poll(hasDarkPrice).toBe(true);
  await layers.click({ position: { x: 1, y: 200 } });
  await expect.poll(hasDarkPrice).toBe(false);

  await tab.keyboard.press("3");
  await expect(tab.locator("#viewer figcaption:visible")).toHaveText(["Before", "After"]);
  await tab.locator("#viewer").getByRole("button", { name: "Highlighted" }).click();
  await expect(tab.locator("#viewer [data-pane=regions] [data-mark=region-0]")).toBeVisible();
  const title = await tab.locator("#viewer-title").textContent();
  await tab.keyboard.press("ArrowRight");
  await expect(tab.locator("#viewer-title")).not.toHaveText(title);
  await expect(tab.locator("#viewer [data-mode=regions]")).toHaveAttribute("aria-pressed", "true");

  const shared = await visit(t, tab.url());
  await expect(shared.locator("#viewer-title")).toHaveText(await tab.locator("#viewer-title").textContent());
  assert.deepEqual([tab.asked, tab.complaints], [[report], []]);
});

test("pages are a gallery, and a flow is a filmstrip with each step's errors", async (t) => {
  const tab = await visit(t, report);
  await expect(tab.locator("#pages .tile")).toHaveCount(3);
  await expect(tab.locator("#pages .tile").first().locator(".outline")).toBeVisible();
  const { width, height } = await tab.locator("#pages .picture").first().boundingBox();
  assert.equal((width / height).toFixed(1), "1.6", "a tile has the shape of its viewport");
  const frames = tab.locator(".filmstrip").first().locator("li");
  await expect(frames.last()).toContainText(/click.*\/api\/cart: 500/s);
});

test("it reads with no script, and prints in light colours with no controls", async (t) => {
  const plain = await visit(t, report, { javaScriptEnabled: false });
  await expect(plain.locator(`#${faint.id} img`)).toBeVisible();
  await expect(plain.locator("button:visible, select:visible")).toHaveCount(0);

  const tab = await visit(t, report, { colorScheme: "light" });
  await tab.getByRole("button", { name: "Light or dark" }).click();
  await expect(tab.locator("h1")).toHaveCSS("color", "rgb(236, 238, 244)");
  await tab.emulateMedia({ media: "print" });
  await expect(tab.locator("h1")).toHaveCSS("color", "rgb(23, 25, 35)");
  await expect(tab.locator("button:visible, nav:visible")).toHaveCount(0);
});

test("text from a page, a model and a spec stays text in every format", async (t) => {
  const tab = await visit(t, report);
  for (const place of [".score", ".finding h3", ".finding .callout"]) await expect(tab.locator(place, { hasText: MARKUP }).first()).toBeVisible();
  await expect(tab.locator("[src='/planted']")).toHaveCount(0);
  await tab.evaluate("document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = 1' }))");
  assert.match(await tab.title(), /^Not ready to ship/);

  const cases = await tab.evaluate((xml) => {
    const results = new globalThis.DOMParser().parseFromString(xml, "application/xml");
    return [...results.querySelectorAll("parsererror, skipped")].map((it) => it.getAttribute("message"));
  }, shop.text("out/junit.xml"));
  assert.ok(!cases.includes(null) && cases.some((message) => message.includes(MARKUP)), cases.join("\n"));
  for (const name of ["brief.md", "verification.md"]) {
    assert.match(shop.text("out", name), /planted/);
    assert.doesNotMatch(shop.text("out", name), /(?<!\\)(<img|\[link|\*bold)/);
  }
  assert.equal(shop.json("out/findings.sarif").runs[0].results.length, issues.filter(({ standing }) => standing !== "waived").length);
});

const failedLogin = await (async () => {
  const locked = await site({ "/": page("<p>Wrong password</p>") });
  const logins = [{ name: "admin", path: "/", steps: [{ click: { selector: "#absent" }, timeout: "100ms" }], successSelector: "nav" }];
  const folder = workspace();
  return folder.run(review({ capture: { target: { url: locked.url }, viewports: ONE_VIEWPORT, logins } }));
})();

test("a flow that scrolls is one filmstrip with the steps that it never reached, and failures say where and why", async (t) => {
  const app = await site({
    "/": page(`<div style="height: 1500px"></div><button>Pay</button>`),
    "/down": (_, response) => response.writeHead(503, { "content-type": "text/html" }).end(page("<p>Service unavailable</p>")),
    "/moved": (_, response) => response.writeHead(302, { location: "/" }).end(),
  });
  const steps = [{ click: { selector: "button" } }, { click: { selector: "#absent" }, timeout: "100ms" }, { click: { selector: "#thanks" } }];
  const viewports = [...ONE_VIEWPORT, { name: "wide", width: 900, height: 600 }];
  const pages = [{ name: "down", path: "/down", waitFor: "#app", timeout: "3s", viewports: ["small"] }, { name: "moved", path: "/moved" }];
  const { out, run } = await workspace().run(review({ capture: { target: { url: app.url }, viewports, evidence: ["layout"], pages, flows: [{ name: "pay", path: "/", steps }] } }));
  const tab = await visit(t, pathToFileURL(`${out}/report.html`).href);
  await expect(tab.locator(".filmstrip")).toHaveCount(1);
  await expect(tab.locator(".filmstrip li")).toHaveText([/0\. /, /1\. click button/, /2\. click #absent/, /Not reached.*3\. click #thanks/]);
  await expect(tab.locator(".failure")).toHaveText([/moved: Redirected.*small; wide/]);
  await expect(tab.locator(".failure code")).toContainText("expectUrl");
  assert.match(run.issues.find(({ rule }) => rule === "error-page").description, /503/);
});

test("a failed login gives no verdict, its reason and what the browser showed", async (t) => {
  const tab = await visit(t, pathToFileURL(`${failedLogin.out}/report.html`).href);
  await expect(tab.locator("h1")).toHaveText("The review did not finish");
  await expect(tab.locator("#reasons")).toContainText(failedLogin.run.error.reason);
  await expect(tab.locator("#reasons img")).toBeInViewport();
  await expect(tab.locator(".ring")).toHaveCount(0);
});

// Last, since it replaces the run's folder.
test("the waivers that are copied for some findings waive them, and need a reason", async (t) => {
  const tab = await visit(t, report);
  const chosen = issues.filter((issue) => issue.standing !== "waived" && issue.rule !== "visual-change").slice(0, 2).map(({ id }) => id);
  for (const id of chosen) await tab.getByLabel(`Waive ${id}`).check();
  const copy = tab.locator("#waivers").getByRole("button", { name: "Copy" });
  await expect(copy).toBeHidden();
  await tab.getByLabel("Why is that acceptable?").fill(MARKUP);
  await copy.click();
  const { spec } = parse(`spec:\n  waivers:\n    - {page: about, reason: Known}\n${await tab.evaluate("getSelection().toString()")}`);
  await tab.getByLabel("already has").uncheck();
  assert.deepEqual(parse(`spec:\n  revision: v1\n${await tab.locator("#waivers pre").textContent()}`).spec.waivers, spec.waivers.slice(1));
  const { run } = await shop.again(spec);
  assert.deepEqual(run.issues.filter(({ id }) => chosen.includes(id)).map(({ waiver }) => waiver.reason), [MARKUP, MARKUP]);
});
