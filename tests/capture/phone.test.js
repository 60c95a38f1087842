import assert from "node:assert/strict";
import { test } from "node:test";
import { review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { bare, pagesOf, redirect, take } from "./support.js";

const PHONE = { name: "phone", width: 375, height: 600 };
const tagged = (content) => bare(`<meta name="viewport" content="${content}"><p>Orders</p>`);

test("a narrow viewport and a named device are phones to the server and to the page", async () => {
  const report = `<script>fetch("/seen?" + [innerWidth, matchMedia("(pointer: coarse)").matches, navigator.userAgentData.mobile, devicePixelRatio])</script>`;
  const app = await site({ "/": page(report), "/seen": "" });
  const viewports = [{ name: "desktop", width: 900, height: 600 }, PHONE, { name: "window", width: 376, height: 600, mobile: false }, { name: "iphone", device: "iPhone 13" }];
  const run = await take(app.url, { viewports, locale: "de-DE" });
  const seen = app.requests.filter(({ url }) => url.startsWith("/seen")).map(({ url, headers }) => [url.slice(6), /Android|iPhone/.exec(headers["user-agent"])?.[0], headers["sec-ch-ua-mobile"], headers["accept-language"].slice(0, 5)]);
  assert.deepEqual(seen.sort(), [
    ["375,true,true,1", "Android", "?1", "de-DE"],
    ["376,false,false,1", undefined, "?0", "de-DE"],
    ["390,true,true,3", "iPhone", "?1", "de-DE"],
    ["900,false,false,1", undefined, "?0", "de-DE"],
  ]);
  assert.equal(run.picture("home--iphone").width, 1170);
  assert.match((await take(app.url, { viewports: [{ name: "a", device: "iphone13" }] })).manifest.error.message, /no device "iphone13"; the nearest are iPhone 13/);
});

test("a phone lays a page out as its viewport tag asks, and one that it shrinks is a finding", async () => {
  const routes = {
    "/fitted": page(""),
    "/scaled": tagged("initial-scale=1"),
    "/late": bare(`<p>Later</p><script>setTimeout(() => document.head.insertAdjacentHTML("beforeend", '<meta name="viewport" content="width=device-width">'), 200)</script>`),
    "/none": bare("<p>Basket</p>"),
    "/fixed": tagged("width=1024"),
  };
  const { url } = await site({ ...routes, "/": page(`<a href="/none" style="display: block; padding: 12px">Basket</a>`) });
  const flows = [{ name: "go", steps: [{ click: { selector: "a" } }] }];
  const space = workspace();
  const { run, manifest } = await space.run(review({ capture: { target: { url }, viewports: [PHONE], evidence: ["layout"], pages: pagesOf(routes), flows } }));
  const widths = manifest.shots.map(({ evidence }) => space.json("out", evidence).layout.viewport[2]);
  assert.deepEqual(widths, [375, 375, 375, 980, 1024, 375, 980]);
  const found = run.issues.filter(({ rule }) => rule === "viewport-tag");
  assert.deepEqual(found.map(({ severity, occurrences }) => [severity, occurrences.map((at) => at.page).sort()]), [["medium", ["fixed", "go", "none"]]]);
});

test("a session that is tied to its user agent works on a desktop and on a phone", async () => {
  const sessions = [];
  const enter = (request, response) => redirect("/", { "set-cookie": `sid=${sessions.push(request.headers["user-agent"]) - 1}` })(request, response);
  const home = (request, response) => {
    if (sessions[request.headers.cookie?.slice(4)] !== request.headers["user-agent"]) return redirect("/login")(request, response);
    return response.writeHead(200, { "content-type": "text/html" }).end(page("<p id='me'>Ada</p>"));
  };
  const { url } = await site({ "/": home, "/enter": enter, "/login": page(`<form action="/enter"><input id="user"><input type="password"><button>Enter</button></form>`) });
  const logins = [{ name: "ada", path: "/login", successSelector: "#me", steps: [{ fill: { selector: "#user", value: "ada" } }, { click: { selector: "button" } }] }];
  const { manifest } = await take(url, { logins, viewports: [{ name: "desktop", width: 900, height: 600 }, PHONE] });
  assert.deepEqual([manifest.failures, manifest.shots.length], [[], 2]);
});
