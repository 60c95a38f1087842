// Reviews many small releases at once, each as a page of one site, and reads what each proved.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { site } from "../support/site.js";

export const ORDERS = "<h1>Orders</h1><p>Three orders are waiting to be packed.</p><ul><li>Oak shelf</li><li>Pine desk</li><li>Ash stool</li></ul>";
export const INTRO = "<h1>Orders</h1><p>These orders go out this week. Check each address before you pack.</p>";

const STYLE = "body{margin:0;font:16px/1.5 sans-serif}a,button,input{display:inline-block;min-height:28px;margin:4px}.top,.foot{padding:12px;background:#eef2f6}.wrap{min-height:300px;padding:24px}";
const MENU = '<b style="font-size:34px">Larch Supplies</b> <a href="/">Home</a> <a href="/">Orders</a> <a href="/">Invoices</a>';

export const document = (body, head = "") =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Larch</title><link rel="icon" href="data:,"><style>${STYLE}</style>${head}<body>${body}</body></html>`;
/** Between a site's header and footer. */
export const framed = (main, head) => document(`<header>${MENU}</header><main>${main}</main><footer><p>Larch Supplies, since 1998</p></footer>`, head);
/** The same, with no markup that says which part is which. */
export const unmarked = (main) => document(`<div class="top">${MENU}</div><div class="wrap">${main}</div><div class="foot">Larch Supplies is open from Monday to Saturday, 8 to 18</div>`);

export const answer = (status, body = "{}", type = "application/json", headers = {}) => (_, response) => response.writeHead(status, { "content-type": type, ...headers }).end(body);
export const redirect = (location, status = 302) => answer(status, "", "text/html", { location });
export const after = (delay, route) => (request, response) => setTimeout(() => route(request, response), delay);
export const hang = () => {};
/** Fills `#app` from an API, and keeps quiet when that fails. */
export const loads = (api, shown = "") => `<div id="app">${shown}</div><script>fetch("${api}").then((r) => r.json()).then((d) => (app.innerHTML = d.html ?? ""), () => {})</script>`;
/** Another site: the same machine under another name. */
export const elsewhere = async (routes) => (await site(routes)).url.replace("127.0.0.1", "localhost");
/** For a page that is expected to wait in vain. */
export const IMPATIENT = { settleTimeout: "1s", timeout: "8s" };

/** What a page proved, in a word: `proven`, or each claim that failed with its reason. */
export function proved(run, page) {
  const { refusals, arrived, loaded, application, inspected } = run.proofs.find((proof) => proof.page === page);
  const failed = [...new Set(refusals.map(({ claim, reason }) => `${claim} ${reason}`))].join(", ");
  return failed || [...new Set([arrived, loaded, application, inspected])].join();
}

/**
 * Makes a test of each case: `[name, expected, html or handler, { routes, path, steps, says, ...page options }]`.
 * A case with `steps` is a flow. `says` must be part of its refusal.
 */
export async function prove(cases, capture = {}) {
  const [routes, pages, flows] = [{ "/": framed("<h1>Welcome</h1><p>Shelves, desks and stools of solid wood, made to order.</p>") }, [], []];
  for (const [index, [, , served, { routes: more, ...options } = {}]] of cases.entries()) {
    delete options.says;
    const entry = { name: `p${index}`, path: `/orders-${index}`, ...options };
    // Pages that come out alike would be refused for that.
    Object.assign(routes, more, { [entry.path]: typeof served === "string" ? served.replace("<title>Larch", `<title>Larch ${index}`) : served });
    (entry.steps ? flows : pages).push(entry);
  }
  const server = await site(routes);
  const spec = { viewports: ONE_VIEWPORT, evidence: ["layout"], pages, flows, ...capture, target: { url: server.url, ...capture.target } };
  const result = await workspace().run(review({ capture: spec }));
  server.close();
  assert.ok(result.run, result.stderr);
  for (const [index, [name, expected, , { says } = {}]] of cases.entries()) {
    test(name, () => {
      const { refusals } = result.run.proofs.find(({ page }) => page === `p${index}`);
      assert.equal(proved(result.run, `p${index}`), expected, JSON.stringify(refusals));
      if (says) assert.ok(refusals[0].message.includes(says), refusals[0].message);
      const blocking = result.run.issues.filter(({ standing, occurrences }) => standing === "blocking" && occurrences.some(({ page }) => page === `p${index}`));
      if (expected === "proven") assert.deepEqual(blocking.map(({ description }) => description), []);
    });
  }
  return { ...result, server };
}
