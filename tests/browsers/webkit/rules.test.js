// The in-page scripts and the inspector's fixtures, in WebKitGTK. Playwright cannot drive it, so a capture is made in
// Chromium, and then each of its pictures and evidence files is replaced by WebKit's.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pageScript } from "../../../browser/src/evidence/bundle.js";
import { collect } from "../../../browser/src/evidence/index.js";
import { helperScript } from "../../../browser/src/inpage/index.js";
import { GREEN, bare, block, reply } from "../../capture/support.js";
import { inspect, read } from "../../inspect/support.js";
import { page as html, site } from "../../support/site.js";
import { startWebKit } from "./driver.js";

/** MiniBrowser's window can be no narrower than its toolbar. */
const PHONE = { name: "phone", width: 480, height: 667, touch: true };

const { page, stop } = await startWebKit();
after(stop);

const server = await site({ "/scripts.js": reply("text/javascript; charset=utf-8", `${helperScript({ fixedTime: Date.UTC(2030, 0, 15), skipsTime: true })};${pageScript}`) });

/** WebDriver has no init scripts, so the page itself loads them first. Nor is there a gateway, so a blocked host becomes a folder. */
async function open(name, markup, size = { width: 800, height: 600 }) {
  server.routes[`/${name}`] = markup.replace("<title>", `<script src="/scripts.js"></script>$&`).replaceAll("http://blocked.invalid", "/blocked");
  await page.goto(`${server.url}/${name}`);
  await page.setViewportSize(size);
  await page.evaluate(() => document.fonts.ready.then(() => (window.__sightline.still.hold(), window.__sightline.still.breathe())));
}

/** The findings of `sightline inspect` on what WebKit made of these pages. */
async function findingsOn(pages, spec) {
  const { folder, manifest } = await inspect(pages, spec);
  for (const shot of manifest.shots) {
    await open(shot.page, pages[shot.page], shot.viewport);
    const { document: clip } = await page.evaluate(() => window.__sightline.scroll.measure());
    // WebDriver's picture is of the window.
    await page.setViewportSize({ width: shot.viewport.width, height: clip.height });
    await page.evaluate(() => window.__sightline.still.breathe());
    writeFileSync(folder.path("out", shot.file), await page.screenshot());
    const { json } = await collect(page, { evidence: ["layout", "accessibility"], clip, mask: [], excused: (url) => url.includes("/blocked/"), last: true });
    writeFileSync(folder.path("out", shot.evidence), json);
  }
  return JSON.parse((await folder.cli(["inspect", "out", "-o", "json"])).stdout);
}

const rules = readdirSync(new URL("../../inspect/fixtures", import.meta.url)).map((file) => file.replace(".html", ""));
const pages = Object.fromEntries(rules.map((rule) => [rule, html(read(`fixtures/${rule}.html`))]));
const { "tap-target": cramped, ...wide } = pages;
const findings = [...(await findingsOn(wide)), ...(await findingsOn({ "tap-target": cramped }, { viewports: [PHONE] }))];

for (const rule of rules) {
  test(`${rule} finds the defects of its fixture and nothing else there`, () => {
    const places = findings.filter((finding) => finding.rule === rule).flatMap(({ occurrences }) => occurrences.filter((place) => place.page === rule));
    const found = places.map(({ selector }) => /#(bad-[a-z]+)/.exec(selector)?.[1] ?? selector);
    // WebKit does not tell the style of a placeholder.
    const planted = pages[rule].match(/(?<=id=")bad-[a-z]+(?=")(?![^>]* placeholder=)/g);
    assert.deepEqual(new Set(found), new Set(planted));
  });
}

test("the date is pinned, a slow timer is skipped to, and an animation is brought to its end", async () => {
  const animated = `<style>@keyframes in { from { opacity: 0 } }</style><p id="fading" style="animation: in 99s">Text</p>`;
  await open("time", bare(`${animated}<script>setTimeout(() => (document.title = new Date().getUTCFullYear()), 900)</script>`));
  await page.evaluate(() => window.__sightline.timers.skip({ horizon: 1000, early: true }, window.__sightline.watched.countChanges));
  assert.deepEqual(await page.evaluate(() => [document.title, getComputedStyle(window.fading).opacity]), ["2030", "1"]);
});

test("a spinner is found, and a page that scrolls is measured whole", async () => {
  await open("long", bare(`<p id="wait">Loading…</p>${block(GREEN, "3000px")}`));
  const [spinners, height] = await page.evaluate(() => [window.__sightline.spinners().length, window.__sightline.scroll.measure().document.height]);
  assert.deepEqual([spinners, height > 3000], [1, true]);
});
