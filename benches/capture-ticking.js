// Pages with a clock that ticks every second, beside the same pages standing still. ROUNDS sets how often each is run.
import assert from "node:assert/strict";
import { ONE_VIEWPORT, capture, workspace } from "../tests/support/sightline.js";
import { page, site } from "../tests/support/site.js";
import { race, seconds } from "./support/time.js";

const PAGES = 30;
const clock = (script) => page(`<p>Open for <span id="age">0</span> s</p><script>${script}</script>`);
const { url } = await site({
  "/": clock(""),
  "/interval": clock("setInterval(() => age.textContent++, 1000)"),
  "/timeout": clock("(function wait() { setTimeout(() => (age.textContent++, wait()), 1000) })()"),
});

const taking = (path) => () =>
  seconds(async () => {
    const pages = Array.from({ length: PAGES }, (_, number) => ({ name: `page-${number}`, path: `${path}?${number}` }));
    const { manifest, stderr } = await workspace().run(capture({ target: { url }, viewports: ONE_VIEWPORT, pages, evidence: [] }));
    assert.equal(manifest?.shots.length, PAGES, stderr);
  });

await race([
  { name: "Still pages", measure: taking("/") },
  { name: "With setInterval", goal: 1.2, measure: taking("/interval") },
  { name: "With a chain of setTimeout", goal: 1.2, measure: taking("/timeout") },
]);
