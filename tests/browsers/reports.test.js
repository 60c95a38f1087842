import assert from "node:assert/strict";
import { test } from "node:test";
import { readPageError } from "../../browser/src/engine/reports.js";

/** As Playwright makes an error of WebKit's text: it cuts at the first colon, and takes the next character for a space. */
const fromWebKit = (text) => readPageError("webkit", { name: text.slice(0, text.indexOf(":")), message: text.slice(text.indexOf(":") + 2) });

test("WebKit's complaint about CORS is a failed request, and no exception", () => {
  for (const api of ["Fetch API", "XMLHttpRequest"]) {
    const text = `${api} cannot load https://api.example.com/orders?a=1 due to access control checks.`;
    assert.deepEqual(fromWebKit(text), { kind: "error", text, forbidden: "https://api.example.com/orders?a=1" });
  }
});

test("a rejection that the page does not catch is an exception in WebKit", () => {
  assert.equal(fromWebKit("Unhandled Promise Rejection: TypeError: Load failed").kind, "exception");
});
