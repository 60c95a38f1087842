// Sightline reviews its own report. `make test-firefox` does so in Firefox.
import assert from "node:assert/strict";
import { test } from "node:test";
import { review, workspace } from "../support/sightline.js";
import { site } from "../support/site.js";
import { SELF_REVIEW, serious } from "./browser.js";
import { story } from "./story.js";

test("Sightline finds nothing of medium severity or above in its own report", async () => {
  const [shop, unfinished] = [await story(), workspace()];
  const logins = [{ name: "admin", path: "/", steps: [{ click: { selector: "#absent" }, timeout: "100ms" }], successSelector: "nav" }];
  await unfinished.run(review({ capture: { target: { url: shop.manifest.target }, logins } }));
  const served = await site({ "/": shop.text("out/report.html"), "/unfinished": unfinished.text("out/report.html") });
  const pages = [{ name: "report", path: "/" }, { name: "viewer", path: `/#shot-${shop.manifest.shots[0].file}` }, { name: "unfinished", path: "/unfinished" }];
  const steps = ["[data-review]", "[data-mode=slider]", "[data-decide=accept]"].map((selector) => ({ click: { selector } }));
  const flows = [{ name: "review", path: "/", viewports: ["desktop", "mobile"], colorSchemes: SELF_REVIEW.colorSchemes, steps }];
  const { run, stderr } = await workspace().run(review({ capture: { target: { url: served.url }, pages, flows, ...SELF_REVIEW } }));
  assert.ok(run?.verdict, stderr);
  assert.deepEqual(serious(run), []);
});
