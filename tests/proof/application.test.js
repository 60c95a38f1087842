import assert from "node:assert/strict";
import { test } from "node:test";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { site } from "../support/site.js";
import { INTRO, ORDERS, answer, document, framed, prove, proved, unmarked } from "./support.js";

const [ERROR, BLANK] = ["application error-page", "application blank-page"];
const MANUAL = `<h1>Handling errors</h1><p>${"The API answers every failed request with a status and a short body. ".repeat(5)}</p><h2>500 Internal Server Error</h2><p>Something went wrong on our side.</p>`;

const { manifest } = await prove([
  ["an error under a larger site name is one", ERROR, framed("<h2>Something went wrong</h2>"), { says: '{rule: error-page, page: "p0"' }],
  ["so is one in two sentences", ERROR, document("<p>Something went wrong. Please try again.</p>")],
  ["and one in another language", ERROR, unmarked("<div>Ups! Coś poszło nie tak</div><button>Spróbuj ponownie</button>")],
  ["and a red alert in any language", ERROR, framed('<h1>Maagizo</h1><p role="alert" style="color:#b00020">Imeshindikana kupakia maagizo.</p>')],
  ["and a status code as the headline", ERROR, framed("<h1>404</h1><p>Ukurasa haupatikani.</p>")],
  ["and a dialog that reports a crash", ERROR, framed(`${ORDERS}<dialog id="d"><h2>An unexpected error occurred</h2></dialog><script>d.showModal()</script>`)],
  ["and an alert that reports a failure beside content", ERROR, framed(`${ORDERS}<p class="error">Could not load the invoices.</p>`)],
  ["a notice of maintenance is not the application", ERROR, document("<h1>Ведутся технические работы</h1><p>Мы скоро вернёмся.</p>")],
  ["nor is a server's start page", ERROR, document("<h1>Welcome to nginx!</h1><p>This server has no site yet.</p>")],
  ["nor a list of files", ERROR, document('<h1>Index of /</h1><pre><a href="src/">src/</a>\n<a href="dist/">dist/</a></pre>')],
  ["nor raw data", ERROR, answer(200, '{"count": 14}')],
  ["a header and a footer alone are a shell", BLANK, framed("")],
  ["also with no markup that says so", BLANK, unmarked('<div id="outlet"></div>')],
  ["or beside a toolbar", BLANK, document('<nav><a href="/">Home</a></nav><div>Larch Admin <button>Ann</button></div><div id="outlet"></div>')],
  ["and under a cookie banner", BLANK, framed("").replace("</body>", '<div style="position:fixed;bottom:0;background:#fff">We use cookies to remember your basket and to count our visitors.</div>')],

  ["an empty state is the application", "proven", framed("<h1>Orders</h1><p>No orders yet.</p>")],
  ["also as a calm alert", "proven", framed('<h1>Errors</h1><p role="alert">No errors today.</p>')],
  ["so is a manual about errors", "proven", framed(MANUAL)],
  ["and content beside a notice of maintenance", "proven", framed(`<p>We are down for maintenance on Sunday.</p>${ORDERS}`)],
  ["and a landing page that is all header", "proven", document("<header><nav>Menu</nav><h1>Larch</h1><p>Furniture of solid wood.</p></header><footer>Since 1998</footer>")],
  ["and a figure that looks like a status code", "proven", framed("<h1>500</h1><p>orders packed this week</p>")],
  ["and a promise of backups", "proven", document("<p>Your files will be backed up every night.</p>")],
  ["a masked frame is not read", "proven", framed(`${INTRO}<p id="who">Ada Lovelace</p><iframe title="Card" src="/card"></iframe><script>document.title = who.textContent</script>`), { routes: { "/card": document("<p>Card 4000 1234</p>") }, mask: ["iframe", "#who"] }],
  ["a file may be asked for by name", "proven", answer(200, "User-agent: *", "text/plain"), { path: "/robots.txt" }],
  ["an error may be expected", "proven", answer(404, framed("<h1>Page not found</h1>"), "text/html"), { expectStatus: 404 }],
]);

test("masked text is not kept with a page's content", () => assert.doesNotMatch(JSON.stringify(manifest), /Card 4000|Lovelace/));

const rows = (count) => Array.from({ length: count }, (_, n) => `<tr><td>V-${4100 + n}</td><td>Oak shelf</td><td>${24 + n} euros</td></tr>`).join("");
const list = (count) => unmarked(`${INTRO}<table><tr><th>Number</th><th>Item</th><th>Price</th></tr>${rows(count)}</table>`);

/** A review of these pages, whose site may be changed between runs. */
async function project(routes, spec = {}) {
  const [server, space] = [await site({ "/": "ready", ...routes }), workspace()];
  const pages = Object.keys(routes).map((path) => ({ name: path.slice(1), path }));
  const resource = review({ capture: { target: { url: server.url }, viewports: ONE_VIEWPORT, evidence: ["layout"], pages }, ...spec });
  const deploy = (changes = {}) => (Object.assign(server.routes, changes), space.run(resource));
  return { deploy, approve: (...flags) => space.cli(["approve", "test", "--store", ".sightline", ...flags]), all: ({ run }) => pages.map(({ name }) => proved(run, name)) };
}

test("a page that has lost its baseline's content blocks in any language, until its shot is approved by name", async () => {
  const titled = (html, name) => html.replace("<title>Larch", `<title>${name}`);
  const next = {
    "/replaced": document("<h1>Karibu</h1><p>Seva hii haina tovuti bado.</p>"),
    "/notice": unmarked("<h2>Samahani</h2><p>Jaribu tena baadaye.</p>"),
    "/emptied": unmarked(INTRO),
    "/shorter": list(1),
    "/none": unmarked(`${INTRO}<p>No orders yet.</p>`),
  };
  const { deploy, approve, all } = await project(Object.fromEntries(Object.keys(next).map((path) => [path, titled(list(12), path)])));
  assert.equal((await deploy()).code, 0);
  const STAND_IN = "application stand-in";
  assert.deepEqual(all(await deploy(next)), [STAND_IN, STAND_IN, STAND_IN, "proven", "proven"]);
  assert.equal((await approve("--accept-findings")).code, 1);
  assert.equal((await approve("--shot", "replaced--small,notice--small")).code, 1);
  assert.deepEqual(all(await deploy()), ["proven", "proven", STAND_IN, "proven", "proven"]);
});

for (const compareTo of ["Approved", "Previous"]) {
  test(`with compareTo: ${compareTo}, a broken page never becomes the baseline, and its repair needs no approval`, async () => {
    const broken = answer(500, document("<h1>Internal Server Error</h1>"), "text/html");
    const { deploy, approve } = await project({ "/orders": broken }, { baseline: { compareTo }, gate: { failOnChange: true, newOnly: true } });
    assert.equal((await deploy()).code, 1);
    assert.equal((await approve("--accept-findings")).code, 1);
    assert.match((await approve("--shot", "orders--small")).stderr, /NotApprovable: orders--small failed its proof/);
    assert.equal((await deploy({ "/orders": list(3) })).code, 0);
    const changed = await deploy({ "/orders": list(4) });
    assert.deepEqual([changed.code, changed.run.comparison.shots[0].state], [1, "changed"]);
  });
}
