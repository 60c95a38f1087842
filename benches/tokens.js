// The tokens that reviewers cost. A stand-in counts a picture as Anthropic documents it, and four characters of the
// prompt, the schema and the reply as a token. Cached input counts in full.
import assert from "node:assert/strict";
import { calls, claim, modelServer, opinion, ruling } from "../tests/reviewers/model-server.js";
import { keySecret, modelAt } from "../tests/reviewers/shop.js";
import { capture, review, workspace } from "../tests/support/sightline.js";
import { site } from "../tests/support/site.js";

const STYLE = `body { margin: 0; font: 15px/1.5 sans-serif; color: #111 } header, main, footer { padding: 12px 24px } nav a { display: inline-block; padding: 6px }
  table { border-collapse: collapse; width: 100% } td, th { padding: 10px 4px; border-bottom: 1px solid #ccc; text-align: left } .figures { display: flex; flex-wrap: wrap; gap: 0 32px }`;
const SECTIONS = ["Overview", "Orders", "Customers", "Products", "Invoices", "Returns", "Reports", "Settings"];
const NAMES = ["Ada Okafor", "Ben Ito", "Cleo Marsh", "Dev Rao", "Eva Lind", "Femi Cole", "Gus Weber"];
let changed = false;

/** A page of an admin area that fills a desktop's screen: a header, four figures, a table of twelve rows, a time and an id. */
function html(number) {
  const figures = ["Open", "Shipped", "Late", "Returned"].map((name, at) => `<p>${name}<br><b>${number * 7 + at * 13}</b></p>`);
  const row = (_, at) => `<tr><td><a href="/0">Order ${number}-${at}</a><td>${NAMES[(number + at) % 7]}<td>${at % 3 ? "Shipped" : "Open"}<td>€${number + at * 3}.50`;
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Shop</title><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><style>${STYLE}</style>
    <header><nav>${SECTIONS.map((name) => `<a href="/0">${name}</a>`).join(" ")}</nav></header>
    <main><h1>Region ${number}</h1><p>${changed && number === 5 ? "Late orders come first." : "These are the orders of the past week."}</p><div class="figures">${figures.join("")}</div>
    <table><tr><th>Order<th>Customer<th>State<th>Sum${Array.from({ length: 12 }, row).join("")}</table></main>
    <footer>Made at ${new Date().toISOString().slice(11, 19)} for request ${crypto.randomUUID()}</footer>`;
}
const { url } = await site(new Proxy({}, { get: (_, path) => html(Number(path.slice(1)) || 0) }));

const WORDS = "The figures above the table name no period, so a reader cannot tell whether they cover a day, a week or all time.";
let zooms = false;
/** Each page gets a summary and a finding of a usual length. */
const server = await modelServer(({ pages, criteria, text }) => {
  if (criteria.length) return { calls: [], pages: pages.map(({ name, shots }) => ({ page: name, rulings: [{ criterion: "c1", ...ruling("met", shots[0], { explanation: WORDS }) }], not_concerned: [] })) };
  if (zooms && !text.includes("You called")) return calls({ tool: "zoom", page: pages[0].name, target: pages[0].shots[0], query: "Late" });
  const rulings = [...new Set(text.match(/VIS-\d+/g))].map((id) => ({ id, explanation: WORDS, shot: "", element: "", quote: "", status: "open", severity: "low" }));
  const findings = pages.map(({ shots }) => claim({ shot: shots[0], quote: "Late", severity: "low", description: WORDS, recommendation: "Name the period beside the figures." }));
  return opinion({ summary: WORDS, ...(rulings.length ? { rulings } : { findings }) });
});

/** Gives a function that captures `count` pages at the three usual viewports, and reviews them with all seven personas. */
function reviewer(count, more) {
  const [work, pages] = [workspace(), Array.from({ length: count }, (_, number) => ({ name: `page-${number}`, path: `/${number}` }))];
  return async (model, ...args) => {
    const resources = [review({ captureRef: { name: "shop" }, model: modelAt(server, model), baseline: { compareTo: "None" }, ...more }), keySecret()];
    if (!args.length) resources.push(capture({ target: { url }, pages, evidence: ["layout"], timeout: "30m" }, "shop"));
    const { run, stderr } = await work.run(resources, ["--reviewers", "all", ...args]);
    assert.ok(run?.verdict, stderr);
    return run.panel.tokens;
  };
}
const print = (what, tokens, first) => console.log(`${what}: ${tokens.toLocaleString("en")} tokens${first ? ` (${((100 * tokens) / first).toFixed(1)}%)` : ""}`);

const twelve = reviewer(12, { criteria: ["Each page has a heading."] });
const first = await twelve();
print("12 pages, seven personas and a criterion, the first run", first);
print("  with only new times and ids", await twelve(), first);
changed = true;
print("  with one page changed", await twelve(), first);

const thirty = reviewer(30);
print("30 pages, seven personas, the first run", await thirty());
zooms = true;
print("  if every request takes one round of tools", await thirty({ name: "curious" }, "--stored-snapshot"));
