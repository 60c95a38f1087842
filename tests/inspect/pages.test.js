// Layouts that take a whole page to show.
import assert from "node:assert/strict";
import { test } from "node:test";

import { page } from "../support/site.js";
import { inspect, PHONE } from "./support.js";

const sheet = `<div style="position: fixed; inset: 0"></div>`;
const dimmer = `<div class="modal-backdrop" style="position: fixed; inset: 0; background: #0008"></div>`;
const bar = (content) => `<div style="position: fixed; inset: auto 0 0; height: 80px; background: #eee; box-shadow: 0 0 8px">${content}</div>`;
const dialog = (style) =>
  `${dimmer}<div role="dialog" style="position: fixed; inset: 40px 20px auto; background: #fff; ${style}"><p style="height: 800px">Terms</p><button>Accept</button></div>`;
const { on } = await inspect(
  {
    "push-menu": page(
      `</main><nav>The menu waits behind the page</nav><main hidden>`,
      `<style>body { margin: 0 } main { position: relative; z-index: 1; min-height: 100vh; background: #fff; display: flow-root }
        main[hidden] { display: none } nav { position: fixed; inset: 0 auto 0 0; width: 260px; background: #ddd }</style>`,
    ),
    "open-menu": page(
      `<button>Pay</button>${sheet}<div role="menu" style="position: fixed; top: 300px; background: #eee">Sign out</div>`,
    ),
    "lost-backdrop": page(`<button>Pay</button>${sheet}`),
    "clear-bar": page(
      `<div style="height: 460px"></div><button>Pay</button><div style="height: 900px"></div>
      <div style="position: fixed; inset: auto 0 0; height: 200px"></div>`,
    ),
    "sunken-dialog": page(
      `</main><div role="dialog">Your session is about to end</div><main hidden>`,
      `<style>body { margin: 0 } main:not([hidden]) { position: relative; z-index: 1; height: 100vh; background: #fff }
        [role=dialog] { position: fixed; inset: 0; padding-top: 300px }</style>`,
    ),
    "lost-button": page(
      `<header style="display: flex; justify-content: space-between; min-width: 900px">Shop <button>Basket</button></header>`,
      `<style>html, body { overflow-x: hidden } body { margin: 0 }</style>`,
    ),
    "next-pane": page(
      `<div style="display: flex; width: 200%"><div style="flex: 1">Inbox</div><p style="flex: 1">A message</p></div>`,
      `<style>html, body { overflow-x: hidden } body { margin: 0 }</style>`,
    ),
    pane: page(
      `<div style="margin: 0 -16px 0 60px; height: 600px; overflow-x: hidden">
      <nav style="display: flex; justify-content: space-between; width: 900px">Shop <button>Basket</button></nav></div>`,
    ),
    sidebar: page(`<aside style="position: fixed; inset: 0 auto 0 0; width: 120px; background: #222; box-shadow: 0 0 8px"></aside>`),
    stranded: page(`<button>Pay</button>${dimmer}`),
    dimmed: page(`<button>Pay</button>${dimmer}<div style="position: fixed; top: 300px; background: #fff">Are you sure?</div>`),
    "bottom-bar": page(`<div style="height: 900px"></div><button>Pay</button>${bar("Free delivery")}`),
    "padded-bar": page(`<div style="height: 900px"></div><button style="margin-bottom: 80px">Pay</button>${bar("Free delivery")}`),
    "cookie-bar": page(`<div style="height: 900px"></div><button>Pay</button>${bar("<button>Accept</button>")}`),
    "pane-bar": page(
      `<div style="height: 900px"></div><button>Pay</button>${bar("Home")}`,
      `<style>body { margin: 0; overflow: hidden } main { height: calc(100vh - 80px); overflow: auto }</style>`,
    ),
    "tall-dialog": page(dialog("")),
    "scrolling-dialog": page(dialog("max-height: 500px; overflow: auto")),
    "sticky-header": page(`<header style="position: sticky; top: 0; height: 60px; margin-bottom: -60px; background: #eee"></header><h2>Your invoices</h2><div style="margin-top: 80px">None yet</div>`, `<style>h1, p { display: none } body { margin: 0 }</style>`),
    "only-frame": `<!doctype html><html lang="en"><title>Shop</title><meta name="viewport" content="width=device-width"><nav>Shop</nav><main></main>`,
    "wide-pane": page(
      `<code style="white-space: nowrap">${"a.long.setting.".repeat(5)}</code>`,
      `<style>body { margin: 0 } body > div, main { height: 100vh; overflow: auto }</style>`,
    ).replace("<main>", "<div>").replace("</main>", "</div>"),
    "under-drawer": page(
      `<nav style="position: fixed; top: 0; left: 300px; width: 200px; background: #eee">Orders and invoices</nav>
      <aside style="position: fixed; inset: 0; background: #fff"><p>The drawer is open</p><button>Close</button></aside>`,
    ),
    locked: page(`<div style="height: 900px"></div><button>Pay</button>`, `<style>html { overflow: hidden }</style>`),
    gradient: page(
      `<div style="background: linear-gradient(#47d, #24a); color: #9ad">${"<p style='height: 90px'>A pale link</p>".repeat(4)}</div>`,
    ),
    pile: page(
      Array.from({ length: 1500 }, (_, n) => `<b style="position: absolute; left: ${(n * 7) % 250}px; top: ${200 + ((n * 13) % 200)}px">Label ${n}</b>`).join(""),
    ),
    cards: page(
      `<div style="display: flex"><div class="plan">The small plan, for one person</div><div class="plan">The large plan, for a team</div></div>`,
      `<style>html { overflow-x: hidden } .plan { flex: 0 0 280px; background: #def }</style>`,
    ),
  },
  { viewports: PHONE, evidence: ["layout"] },
);
// These sketches have no padding, which is not what they are about.
const graded = (name) => on(name).filter(({ rule }) => rule !== "cramped").map(({ rule, severity }) => `${severity} ${rule}`);

test("a menu that waits behind the page is no collision, but a dialog there is", () => {
  assert.deepEqual([graded("push-menu"), graded("sunken-dialog")], [[], ["high collision"]]);
});

test("a clear sheet blocks a button, unless it closes a menu or the button scrolls out from under it", () => {
  assert.deepEqual([graded("lost-backdrop"), graded("open-menu"), graded("clear-bar")], [["high collision"], [], []]);
});

test("a pile of words is a collision, though not every pair in it is compared", () => {
  assert.equal(graded("pile")[0], "high collision");
});

test("a row of cards that the page cuts off is no carousel", () => {
  assert.deepEqual(graded("cards"), ["high viewport-overflow"]);
});

test("a button that hidden overflow takes wholly out of sight is found, and a pane that waits there is not", () => {
  assert.deepEqual(["lost-button", "pane", "next-pane"].map(graded), [["high viewport-overflow"], ["high viewport-overflow"], []]);
});

test("a shadow does not excuse a sidebar that lies over the page", () => {
  assert.equal(graded("sidebar")[0], "high collision");
});

test("one colour of text down a gradient is one issue", () => {
  assert.deepEqual(
    on("gradient").map(({ rule, occurrences }) => [rule, occurrences.length]),
    [["contrast", 4]],
  );
});

test("a backdrop with no dialog above it blocks the page", () => {
  assert.deepEqual([graded("stranded"), graded("dimmed")], [["high collision"], []]);
});

test("a bar at the bottom must leave the end of the page clear, unless it can be closed", () => {
  assert.deepEqual(["bottom-bar", "padded-bar", "cookie-bar", "pane-bar"].map(graded), [["high collision"], [], [], []]);
});

test("a dialog that is taller than the window must scroll", () => {
  assert.deepEqual([graded("tall-dialog"), graded("scrolling-dialog")], [["high viewport-overflow"], []]);
});

test("a sticky header may not hide the top of the page, and a frame around nothing is no page", () => {
  assert.deepEqual([graded("sticky-header"), graded("only-frame")], [["high collision"], ["high blank-page"]]);
});

test("a pane that holds the page may not scroll sideways, and what an open drawer hides is not judged", () => {
  assert.deepEqual([graded("wide-pane"), graded("under-drawer")], [["medium viewport-overflow"], []]);
});

test("the end of a page that cannot scroll is out of reach", () => {
  assert.deepEqual(graded("locked"), ["medium viewport-overflow"]);
});
