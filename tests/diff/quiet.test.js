// What differs on every visit is no change, and a real change in or beside it still is. Each case is a page of one review.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";

const STYLE = `<style>.row { padding: 4px; border-bottom: 1px solid #ccc } td { padding: 2px 12px } .bar { height: 12px; background: #1a56db }</style>`;
const TEAS = ["Sencha", "Assam", "Oolong", "Rooibos", "Darjeeling", "Gunpowder", "Matcha", "Ceylon", "Keemun", "Jasmine", "Bancha", "Nilgiri"];
const END = `<h2>Delivery</h2><p>Orders are sent within two days.</p>`;

const count = (load) => [7, 1204, 98][load];
const age = (load) => `Updated ${["just now", "25 minutes ago", "26 minutes ago"][load]}`;
const icon = (colour) => `<svg width="16" height="16"><rect width="16" height="16" fill="#333"/><circle cx="8" cy="8" r="5" fill="${colour}"/></svg>`;
const counter = (load, { price = "$12", colour = "#111", margin = 8, mark = "red" } = {}) =>
  `<p><b id="count" style="color: ${colour}">${count(load)}</b> people saw this <span style="margin-left: ${margin}px">${price}</span> ${icon(mark)}</p>${END}`;
const teas = (load) => TEAS.slice([0, 4, 7][load], [3, 9, 11][load]);
const feed = (load, { row = (tea) => `<b>${tea}</b> <a href="/">Buy</a>`, style = "", end = END } = {}) =>
  `<div id="feed">${teas(load).map((tea) => `<div class="row" style="${style}">${row(tea)}</div>`).join("")}</div>${end}`;
const table = (load, columns = 3) =>
  `<table id="feed">${teas(load).map((tea) => `<tr>${[tea, tea.length * count(load), "Paid"].slice(0, columns).map((cell) => `<td>${cell}</td>`).join("")}</tr>`).join("")}</table>${END}`;
const shuffled = (load, last = 40) => {
  const rows = [10, 20, 30, last].map((price, at) => `<li><span>${TEAS[at]}</span> <b>$${price}</b></li>`);
  return `<ul>${[...rows.slice(load), ...rows.slice(0, load)].join("")}</ul>`;
};
const chart = (load, colour = "#1a56db") =>
  `<svg width="300" height="100">${[1, 2, 3].map((bar) => `<rect x="${bar * 70}" width="50" height="${20 + ((bar + load) % 3) * 35}" fill="${colour}"/>`).join("")}</svg>${END}`;
/** `moving` figures differ on every load. The last is the same on the two loads of a run. */
const gauges = (load, last, moving = 5) =>
  `<dl>${[...TEAS.slice(0, moving).map((_, at) => `${at + count(load)} KiB`), last[Math.min(load, 1)]].map((figure, at) => `<dt>${TEAS[at]}</dt><dd>${figure}</dd>`).join("")}</dl>`;
const beside = (main, style = "") => `<div style="display: flex; gap: 16px"><nav style="width: 120px; background: #eee; ${style}">${END}</nav><div style="flex: 1">${main}</div></div>`;
const clock = (load) => `<p style="width: 170px">${age(load)}, in ${count(load)} ms, request ${["9f3c01ab", "20419977", "77ab01c2"][load]}</p>`;

// Each takes the number of the load: 0 for the baseline's, 1 for the next run's first and 2 for its second.
const VOLATILE = {
  times: (load) => clock(load) + END,
  german: (load) => `<p>Stand: ${["3. Mai 2026, 9:05", "28. September 2027, 21:47"][load]} <b>12 €</b></p>`,
};
const UNSTABLE = {
  counter: (load) => counter(load),
  feed: (load) => feed(load),
  table: (load) => table(load),
  shuffled: (load) => shuffled(load),
  chart: (load) => chart(load),
  gauges: (load) => gauges(load, ["30 MiB", "34 MiB"]),
  bar: (load) => `<div class="bar" style="width: ${100 + load * 70}px"></div>${END}`,
  tip: (load) => `<p style="width: 200px">${["Birds fly", "The cat sat on the mat for the whole of a long afternoon", "Dogs bark"][load]}</p>${END}`,
};
const LIVE = {
  "live-feed": (load) => feed(Math.min(load, 1)),
  "live-table": (load) => beside(table(Math.min(load, 1))) + END,
  "live-page": (load) => feed(load) + counter(load) + chart(load),
};
/** @type {Record<string, [(load: number) => string, RegExp]>} */
const CHANGED = {
  "price-by-age": [(load) => `${clock(load)}<p>${age(load)}: $${load ? 13 : 12}</p>`, /'Updated just now: \$12' became 'Updated 25 minutes ago: \$13'/],
  "colour-of-age": [(load) => `<p style="color: ${load ? "#8a3b22" : "#111"}">${age(load)}</p>`, /#111111 to #8a3b22/],
  "below-age": [(load) => `${clock(load)}<p id="total">${load ? "Sum" : "Total"}</p>`, /'Total' became 'Sum'/],
  "strict-age": [(load) => `<p>${age(Math.min(load, 1))}</p>`, /25 minutes ago/],
  "price-in-counter": [(load) => `<p>${count(load)} people saw this at $${load ? 13 : 12}</p>`, /\$12' became .*\$13/],
  "price-by-counter": [(load) => counter(load, load ? { price: "$13" } : {}), /'\$12' became '\$13'/],
  "colour-of-counter": [(load) => counter(load, load ? { colour: "#8a3b22" } : {}), /#111111 to #8a3b22/],
  "margin-by-counter": [(load) => counter(load, load ? { margin: 11 } : {}), /margin .*8px to .*11px/],
  "icon-by-counter": [(load) => counter(load, load ? { mark: "lime" } : {}), /looks different/],
  "price-in-shuffle": [(load) => shuffled(load, load ? 45 : 40), /'\$40' became '\$45'/],
  "label-in-feed": [(load) => feed(load, load ? { row: (tea) => `<b>${tea}</b> <a href="/">Order</a>` } : {}), /'Buy' became 'Order'/],
  "colour-of-chart": [(load) => chart(load, load ? "#8a3b22" : undefined), /looks different/],
  "price-by-gauges": [(load) => gauges(load, ["30 SEK", "34 SEK"]), /'30 SEK' became '34 SEK'/],
  "unit-of-gauge": [(load) => gauges(load, ["30MB", "30GB"]), /'30MB' became '30GB'/],
  "limit-by-counters": [(load) => gauges(load, ["30 MiB", "34 MiB"], 4), /'30 MiB' became '34 MiB'/],
  "gone-once": [(load) => `<p>${count(load)} orders</p>${load === 1 ? "" : "<button>Pay</button>"}`, /'Pay' removed/],
  "no-number-once": [(load) => `<p>Total: ${load === 1 ? "unknown" : count(load)}</p>`, /'Total: unknown'/],
  "excuse-once": [(load) => `<p>${load === 1 ? "Your basket is not available" : `${count(load)} items`}</p>`, /not available/],
  "price-once": [(load) => `<p>Teapot for $${load === 1 ? 13 : 12}</p>`, /\$12' became .*\$13/],
  "live-colour": [(load) => feed(load, load ? { style: "color: #8a3b22" } : {}), /#111111 to #8a3b22/],
  "live-margin": [(load) => feed(load, load ? { style: "margin-top: 3px" } : {}), /margin 0px to 3px/],
  "live-part": [(load) => feed(load, load ? { row: (tea) => `<b>${tea}</b>` } : {}), /'Buy' removed/],
  "live-column": [(load) => table(load, load ? 2 : 3), /'Paid' removed/],
  "live-emptied": [(load) => (load ? `<div id="feed"></div>${END}` : feed(0)), /removed/],
  "live-neighbour": [(load) => feed(load, load ? { end: END.replace("two", "ten") } : {}), /ten days/],
  "live-sidebar": [(load) => beside(feed(load), load ? "font-variant: small-caps" : ""), /navigation.* looks different/],
  "live-gap": [(load) => feed(load, load ? { end: `<div style="height: 9px"></div>${END}` } : {}), /inserted|moved/],
};
const BROKEN = {
  "throws-once": (load) => `<p>${count(load)} orders</p>${load === 2 ? "<script>null.total</script>" : ""}`,
  "fails-once": (load) => `<p>${count(load)} invoices</p>`,
  flow: (load) => `<p>${count(load)} baskets</p>`,
};

const bodies = { ...VOLATILE, ...UNSTABLE, ...LIVE, ...Object.fromEntries(Object.entries(CHANGED).map(([name, [body]]) => [name, body])), ...BROKEN };
const loads = Object.fromEntries(Object.keys(bodies).map((name) => [name, 0]));
const route = (name) => (_, response) => {
  const load = loads[name]++;
  response.writeHead(name === "fails-once" && load === 2 ? 500 : 200, { "content-type": "text/html; charset=utf-8" }).end(page(`<p>${name}</p>${bodies[name](load)}`, STYLE));
};

let run, manifest, out;
const on = (name, rule) => run.issues.filter((issue) => rule.test(issue.rule) && issue.occurrences.some((at) => at.page === name));
const said = (name) => on(name, /^(visual-change|regression|stand-in)/).flatMap((issue) => issue.occurrences.filter((at) => at.page === name).map((at) => at.detail ?? issue.description));
const saidOf = (cases) => Object.keys(cases).flatMap((name) => said(name).map((words) => `${name}: ${words}`));

before(async () => {
  const { url } = await site(Object.fromEntries(Object.keys(bodies).map((name) => [`/${name}`, route(name)])));
  const byLayout = (name) => (name === "live-page" ? ["body"] : name.startsWith("live-") ? ["#feed"] : []);
  const pages = Object.keys(bodies).filter((name) => name !== "flow").map((name) => ({ name, path: `/${name}`, byLayout: byLayout(name), explore: false }));
  const flows = [{ name: "flow", path: "/flow", steps: [{ expect: { selector: "h1" } }] }];
  const capture = { target: { url }, viewports: ONE_VIEWPORT, evidence: ["layout"], pages, flows };
  const [space, resource] = [workspace(), review({ capture, baseline: { pages: [{ name: "strict-age", ignoreVolatileText: false }] } })];
  const first = await space.run(resource);
  assert.ok(first.run?.verdict, first.stdout + first.stderr);
  assert.deepEqual([...new Set(Object.values(loads))], [1], "with no baseline, no page is loaded again");
  ({ run, manifest, out } = await space.run(resource));
});

test("dates, ages, durations and ids are no change, nor is what they push, and cost no second load", () => {
  assert.deepEqual(saidOf(VOLATILE), []);
  assert.deepEqual(Object.keys(VOLATILE).map((name) => [loads[name], on(name, /unstable/)]), [[2, []], [2, []]]);
});

test("the shot, its evidence and the place of a change are the true ones", () => {
  const shot = manifest.shots.find((one) => one.page === "below-age");
  const { elements } = JSON.parse(readFileSync(join(out, shot.evidence), "utf8")).layout;
  assert.ok(elements.some(({ text }) => text?.includes("25 minutes ago, in 1204 ms")));
  const [, top, , height] = elements.find(({ attributes }) => attributes?.id === "total").rect;
  const [{ after }] = run.comparison.shots.find((change) => change.shot === shot.id).regions;
  assert.ok(after.y >= top && after.y + after.height <= top + height, JSON.stringify([after, top]));
});

test("what differs between two loads is unstable, with its selector, and is no change", () => {
  assert.deepEqual(saidOf(UNSTABLE), []);
  assert.deepEqual(Object.keys(UNSTABLE).filter((name) => !on(name, /unstable/).length), []);
  assert.match(on("counter", /unstable/).map((issue) => issue.recommendation).join(), /add `b#count` to the page's `byLayout` or `mask`/);
});

test("by layout, other words, pictures and numbers of rows are neither a change nor unstable", () => {
  assert.deepEqual(saidOf(LIVE), []);
  assert.deepEqual(Object.keys(LIVE).flatMap((name) => on(name, /unstable/)), []);
});

test("a real change in or beside such content is seen", () => {
  const missed = Object.entries(CHANGED).filter(([name, [, words]]) => !said(name).some((one) => words.test(one)));
  assert.deepEqual(missed.map(([name]) => [name, said(name)]), []);
});

test("a page that is broken on its second load blocks", () => {
  const blocking = (name) => on(name, /./).filter(({ standing }) => standing === "blocking").map(({ rule }) => rule);
  assert.deepEqual([blocking("throws-once"), blocking("fails-once")], [["uncaught-exception"], ["error-page"]]);
});

test("a flow is not run again, so what differs in it is a change", () => {
  assert.equal(loads.flow, 2);
  assert.match(said("flow").join(), /'7 baskets' became '1204 baskets'/);
});
