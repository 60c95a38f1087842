// Two runs of a small shop, the second of which has one of everything that a report can show.
import assert from "node:assert/strict";
import { join } from "node:path";
import { review, root, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";

/** Text that would be markup, in each of the formats, if it were not escaped. */
export const MARKUP = `</script><img src="/planted" onerror="document.title='ran'"> ]]> [link](/planted) | *bold*`;

const STYLE = `<style>button { font: inherit; padding: 10px 16px } .price { font-size: 20px }</style>`;
const PICTURE = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80"><circle cx="40" cy="40" r="40" fill="teal"/></svg>')}`;
const home = (price) =>
  page(`<p class="price" style="${price}">Kettle, 49 euros</p><button onclick="fetch('/api/cart')">Add to cart</button>`, STYLE);

/** Resolves to the workspace, with the second run's result. */
export async function story() {
  const shop = await site({
    "/": home(""),
    "/about": page(`<img src="${PICTURE}"><p>We sell kettles.</p>`),
    "/api/cart": (_, response) => response.end("{}"),
  });
  const spec = (score, more) => ({
    capture: {
      target: { url: shop.url },
      viewports: [{ name: "desktop", width: 800, height: 500 }, { name: "mobile", width: 375, height: 500, scale: 2 }],
      pages: [{ name: "home", path: "/" }, { name: "about", path: "/about", viewports: ["desktop"] }],
      flows: [{ name: "buy", path: "/", steps: [{ click: { selector: "button" } }] }],
    },
    model: {
      provider: "Command",
      name: `fixed-${score}`,
      command: [process.execPath, join(root, "tests/report/reviewer.js"), String(score)],
      env: [{ name: "REMARK", value: MARKUP }],
    },
    reviewers: [{ name: "ux-critic" }],
    criteria: ["Each page has a heading."],
    baseline: { compareTo: "Previous" },
    ...more,
  });
  const folder = workspace();
  const first = await folder.run(review(spec(80), "shop"));
  assert.ok(first.run?.verdict, first.stderr);

  const noisy = `<script>console.error(${JSON.stringify(MARKUP).replaceAll("<", "\\u003c")})</script>`;
  shop.routes["/"] = home("color: #ccc");
  shop.routes["/about"] = page(`<img src="${PICTURE}" alt="A teal dot"><p>We sell kettles.</p>`, noisy);
  shop.routes["/api/cart"] = (_, response) => response.writeHead(500).end();
  const waivers = [{ page: "about", reason: `Known: ${MARKUP}` }];
  const second = await folder.run(review(spec(86, { waivers }), "shop"));
  assert.equal(second.run?.verdict, "fail", second.stderr);
  return { ...folder, ...second, again: (more) => folder.run(review(spec(86, more), "shop")) };
}
