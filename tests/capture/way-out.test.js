// How the browser is started and reaches out. Neither needs a browser to be tested.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { proxyFor, request } from "../../browser/src/network/upstream.js";
import { site } from "../support/site.js";

test("a proxy is used for all but the cluster, this machine and what NO_PROXY names", async () => {
  const proxy = await site({ "/page": "proxied" });
  Object.assign(process.env, { http_proxy: proxy.url, https_proxy: "proxy.test:3128", no_proxy: "corp.test, .qa.test,10.0.0.0/8,fd00::/8,one.test:8443" });
  const direct = ["shop", "shop.qa.svc", "127.0.0.1", "[::1]", "corp.test", "a.corp.test", "a.qa.test", "10.1.2.3", "[fd00::1]", "one.test:8443"];
  const proxied = ["notcorp.test", "11.0.0.1", "one.test", "[2001:db8::1]"];
  assert.deepEqual([...direct, ...proxied].filter((host) => proxyFor(new URL(`https://${host}`))?.host === "proxy.test:3128"), proxied);

  const [reply] = await once(request(new URL("http://shop.test/page"), { path: "/page", headers: { host: "shop.test" } }).end(), "response");
  assert.deepEqual([reply.resume().statusCode, proxy.requests[0].url], [200, "http://shop.test/page"]);
});

test("Chromium gets its sandbox where that starts, and goes without it only if it may", async (t) => {
  t.mock.method(process, "getuid", () => 1001);
  for (const [wish, starts, expected] of [["", true, true], ["", false, false], ["off", true, false], ["require", true, true], ["require", false, "BrowserFailed"]]) {
    process.env.SIGHTLINE_SANDBOX = wish;
    const { sandboxed } = await import(`../../browser/src/engine/sandbox.js?${wish}${starts}`);
    const launch = async (sandbox) => (sandbox && !starts ? Promise.reject(new Error("No usable sandbox")) : sandbox);
    assert.equal(await sandboxed(launch).catch(({ reason }) => reason), expected, `${wish} ${starts}`);
  }
});
