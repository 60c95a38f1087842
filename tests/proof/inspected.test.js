import assert from "node:assert/strict";
import { test } from "node:test";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { site } from "../support/site.js";
import { ORDERS, answer, document, framed, proved } from "./support.js";

const UNSEEN = '<p style="color:#fff">Total due: 48 euros</p>';
const shelf = `<div style="height:700px;line-height:0">${'<i style="display:inline-block;width:3px;height:3px"></i>'.repeat(5100)}</div>`;
const panels = Object.fromEntries(Array.from({ length: 14 }, (_, n) => [`/panel/${n}`, document(n === 13 ? UNSEEN : `<p>Station ${n}</p>`)]));
const { url } = await site({
  "/": framed(ORDERS),
  "/crowded": framed(ORDERS + shelf.repeat(4) + UNSEEN),
  "/tall": framed(`${ORDERS}<div style="height:33000px"></div>${UNSEEN}`),
  "/frames": framed(ORDERS + Object.keys(panels).map((path) => `<iframe title="Station" src="${path}" height="70"></iframe>`).join("")),
  ...panels,
});
const reviewed = (capture) => workspace().run(review({ capture: { target: { url }, viewports: ONE_VIEWPORT, evidence: ["layout"], ...capture } }));

test("a page past a limit gives no verdict, and says how to narrow it", async () => {
  const { code, run } = await reviewed({ pages: [{ name: "crowded", path: "/crowded" }, { name: "tall", path: "/tall" }] });
  assert.deepEqual([code, proved(run, "crowded"), proved(run, "tall")], [2, "inspected PageTooLarge", "inspected PageTooLarge"]);
  assert.match(run.error.message, /over 20000 rendered elements.*`fullPage: false` and `scrollPositions`/);
});

test("a window of such a page is inspected whole, and so is a fourteenth frame", async () => {
  const end = { fullPage: false, scrollPositions: ["100%"] };
  const { code, run } = await reviewed({ pages: [{ name: "crowded", path: "/crowded", ...end }, { name: "tall", path: "/tall", ...end }, { name: "frames", path: "/frames" }] });
  const found = run.issues.filter(({ rule, standing }) => rule === "contrast" && standing === "blocking").flatMap(({ occurrences }) => occurrences.map(({ page }) => page));
  assert.deepEqual([code, found.sort(), run.proofs.map(({ page }) => proved(run, page))], [1, ["crowded", "frames", "tall"], ["proven", "proven", "proven"]]);
});

test("a sample has every kind of address, and the summary and the report say how large it is", async () => {
  const products = Array.from({ length: 30 }, (_, n) => `/products/${n}`);
  const links = [...products, "/checkout/start"].map((path) => `<a href="${path}">${path}</a>`).join(" ");
  const shop = await site({ "/": framed(links), "/checkout/start": answer(500), ...Object.fromEntries(products.map((path) => [path, framed(`<h1>${path}</h1>${ORDERS}`)])) });
  const space = workspace();
  const { code, run } = await space.run(review({ capture: { target: { url: shop.url }, viewports: ONE_VIEWPORT, evidence: [], discover: { links: true, maxPages: 4 } } }));
  assert.deepEqual([code, run.proofs.map(({ page }) => page)], [1, ["home", "products-0", "products-1", "checkout-start"]]);
  assert.match(run.summary, /in 4 of 32 pages/);
  assert.match(space.text("out", "report.html"), /4 of 32 pages[^]*Is the application: no/);
});
