import assert from "node:assert/strict";
import { test } from "node:test";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { site } from "../support/site.js";
import { ORDERS, document, elsewhere, framed, prove, proved, redirect, unmarked } from "./support.js";

const FORM = '<form><p><label>Name <input></label><p><label>Password <input type="password"></label><p><button>Sign in</button></form>';
const PASSWORD = document(`<main><h1>Sign in</h1>${FORM}</main>`);
const EMAIL = document('<main><h1>Welcome back</h1><form><label>E-mail <input type="email" autocomplete="username"></label><button>Continue</button></form></main>');
const production = await site({ "/": framed(`${ORDERS}<button onclick="fetch('/delete')">Delete</button>`) });
const other = production.url.replace("127.0.0.1", "localhost");
const provider = await elsewhere({ "/authorize": PASSWORD, "/login": PASSWORD });
const click = (selector) => ({ click: { selector } });

const { code, run } = await prove([
  ["a login that is drawn in place is not the page", "arrived LoginRequired", PASSWORD, { says: "as: [anonymous]" }],
  ["nor is one that asks for an e-mail address first", "arrived LoginRequired", redirect("/welcome"), { routes: { "/welcome": EMAIL } }],
  ["nor a row of providers", "arrived LoginRequired", document('<h1>Larch</h1><p>Bitte nutzen Sie Ihr Firmenkonto.</p><a href="/oauth2/start">Weiter mit Microsoft</a>')],
  ["nor a code by text message", "arrived LoginRequired", unmarked('<h1>Entrar</h1><form><label>Telemóvel <input type="tel"></label><button>Receber código</button></form>')],
  ["nor a password form in a language that no list has", "arrived LoginRequired", document(`<h1>Karibu</h1>${FORM.replace("Sign in", "Ingia")}`)],
  ["nor a login in a frame", "arrived LoginRequired", unmarked('<iframe title="Form" src="/widget" height="300"></iframe>'), { routes: { "/widget": PASSWORD } }],
  ["nor one in a dialog over the page", "arrived LoginRequired", framed(`${ORDERS.repeat(4)}<dialog id="d">${FORM}</dialog><script>d.showModal()</script>`)],
  ["a redirect to another site names the address", "arrived LeftSite", redirect(other), { says: `expectUrl: "${other}"` }],
  ["so does one by a script", "arrived LeftSite", framed(ORDERS, `<script>setTimeout(() => location.replace("${other}"), 100)</script>`)],
  ["and one to another port", "arrived LeftSite", redirect(production.url)],
  ["a visitor is not meant to see another site's login", "arrived LeftSite", redirect(`${provider}/login`), { as: ["anonymous"] }],
  ["a page that leads to an unrelated one has not arrived", "arrived Redirected", redirect("/later"), { routes: { "/later": framed(ORDERS) }, says: 'expectUrl: "/later"' }],
  ["nor has one that falls back to the front page for good", "arrived Redirected", redirect("/", 301)],
  ["a page must end at its expectUrl", "arrived Redirected", framed(ORDERS), { expectUrl: "/users/*" }],
  ["a flow does not begin on another site", "arrived LeftSite", redirect(other), { steps: [click("text=Delete")] }],
  ["nor end on one", "arrived LeftSite", framed(`${ORDERS}<a href="${other}">Pay</a>`), { steps: [click("text=Pay")], says: "expect: {url:" }],
  ["nor at a login that it did not ask for", "arrived LoginRequired", framed(`${ORDERS}<a href="/welcome">Pay</a>`), { steps: [click("text=Pay")] }],
  ["nor at an error's address", "arrived Redirected", framed(`${ORDERS}<a href="/place">Pay</a>`), { routes: { "/place": redirect("/error"), "/error": framed("<h1>Sorry</h1>") }, steps: [click("text=Pay")] }],
  ["nor back at the login that it began with", "arrived LoginRequired", PASSWORD, { path: "/login", steps: [{ fill: { selector: "[type=password]", value: "made-up" } }, click("button")] }],

  ["a list may lead to a record whose number is a status code", "proven", redirect("/tickets/512"), { path: "/tickets", routes: { "/tickets/512": framed(`<h1>Ticket</h1>${ORDERS}`) } }],
  ["a page may move under a language", "proven", redirect("/en/stock/"), { path: "/stock", routes: { "/en/stock/": framed(`<h1>Stock</h1>${ORDERS}`) } }],
  ["or be renamed for good", "proven", redirect("/plans", 301), { routes: { "/plans": framed(`<h1>Plans</h1>${ORDERS}`) } }],
  ["or lead where expectUrl says", "proven", redirect(other), { expectUrl: `${other}/**` }],
  ["the sign-in itself may be asked for", "proven", PASSWORD, { path: "/users/sign_in" }],
  ["a visitor may see a login", "proven", redirect("/welcome"), { as: ["anonymous"] }],
  ["and that of a provider", "proven", redirect(`${provider}/authorize?client_id=shop`), { as: ["anonymous"] }],
  ["a sign-in box may stand beside content", "proven", framed(`${ORDERS.repeat(3)}<aside>${FORM}</aside>`)],
  ["a page may offer a sign-in", "proven", framed('<h1>Your basket is empty</h1><p><a href="/login">Sign in</a> to see the items that you saved.</p>')],
  ["a newsletter form is no login", "proven", framed('<h1>News</h1><form><label>E-mail <input type="email"></label><button>Subscribe</button></form>')],
  ["a flow may sign in", "proven", document(`<h1>Sign in</h1><form action="/">${FORM.slice(6)}`), { steps: [{ fill: { selector: "[type=password]", value: "made-up" } }, click("button")] }],
  ["or end on a site that it expects", "proven", framed(`${ORDERS}<a href="${other}">Pay</a>`), { steps: [click("text=Pay"), { expect: { url: `${other}/**` } }] }],
]);

test("a page that did not arrive leaves the run with no verdict, and nothing is done on the other site", () => {
  assert.deepEqual([code, run.verdict, production.requests.filter(({ url }) => url === "/delete")], [2, null, []]);
});

const CHANGE = '<h1>Change your password</h1><form><label>Current <input type="password" autocomplete="current-password"></label><label>New <input type="password" autocomplete="new-password"></label><button>Change</button></form>';
await prove(
  [
    ["a login in place of the page means that a cookie has expired", "arrived LoginExpired", PASSWORD],
    ["a form to change a password does not", "proven", framed(CHANGE)],
  ],
  { logins: [{ name: "clerk", cookies: [{ name: "sid", value: "expired" }] }] },
);

async function reviewed(routes, capture, spec) {
  const { url } = await site(routes);
  return workspace().run(review({ capture: { target: { url }, viewports: ONE_VIEWPORT, evidence: [], ...capture }, ...spec }));
}

test("pages that come out as one block, unless one has moved to the other or a waiver says so", async () => {
  const [home, stock] = [framed(ORDERS), framed(`<h1>Stock</h1>${ORDERS}`)];
  const routes = { "/": redirect("/en/"), "/en/": framed(`<h1>Home</h1>${ORDERS}`), "/cart": home, "/orders": home, "/basket": home, "/stock": stock, "/store": redirect("/stock", 301) };
  const pages = Object.keys(routes).map((path) => ({ name: path.replaceAll("/", "") || "home", path }));
  const { code, run } = await reviewed(routes, { pages }, { waivers: [{ rule: "same-page", page: "basket", reason: "An old name" }] });
  assert.deepEqual([code, pages.map(({ name }) => proved(run, name))], [1, ["proven", "proven", "arrived same-page", "arrived same-page", "proven", "proven", "proven"]]);
});

test("pages that have all moved to one are not several", async () => {
  const routes = { "/": redirect("/later", 301), "/cart": redirect("/later", 301), "/orders": redirect("/later", 301), "/later": framed(ORDERS) };
  const { code, run } = await reviewed(routes, { pages: [{ name: "cart", path: "/cart" }, { name: "orders", path: "/orders" }] });
  assert.deepEqual([code, proved(run, "cart"), proved(run, "orders")], [1, "arrived same-page", "arrived same-page"]);
});

test("discovery follows no link of another site, and refuses a link that leads to a login", async () => {
  const away = await reviewed({ "/": redirect(production.url) }, { discover: { links: true } });
  assert.deepEqual([away.code, away.run.error.reason, away.run.coverage], [2, "LeftSite", { taken: 1, found: 1 }]);
  const locked = await reviewed({ "/": framed(`${ORDERS}<a href="/lang/de">Deutsch</a><a href="/account">Account</a>`), "/lang/de": redirect("/"), "/account": redirect("/welcome"), "/welcome": EMAIL }, { discover: { links: true } });
  assert.match(locked.run.error.message, /add `"\/account"` to `discover.exclude`/);
});
