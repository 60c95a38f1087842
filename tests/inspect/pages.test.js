// Layouts that take a whole page to show.
import assert from "node:assert/strict";
import { test } from "node:test";

import { page } from "../support/site.js";
import { inspect, PHONE } from "./support.js";

const sheet = `<div style="position: fixed; inset: 0"></div>`;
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
    gradient: page(
      `<div style="background: linear-gradient(#47d, #24a); color: #9ad">${"<p style='height: 90px'>A pale link</p>".repeat(4)}</div>`,
    ),
    cards: page(
      `<div style="display: flex"><div class="plan">The small plan, for one person</div><div class="plan">The large plan, for a team</div></div>`,
      `<style>html { overflow-x: hidden } .plan { flex: 0 0 280px; background: #def }</style>`,
    ),
  },
  { viewports: PHONE, evidence: ["layout"] },
);
const graded = (name) => on(name).map(({ rule, severity }) => `${severity} ${rule}`);

test("a menu that waits behind the page is no collision, but a dialog there is", () => {
  assert.deepEqual([graded("push-menu"), graded("sunken-dialog")], [[], ["high collision"]]);
});

test("a clear sheet blocks a button, unless it closes a menu or the button scrolls out from under it", () => {
  assert.deepEqual([graded("lost-backdrop"), graded("open-menu"), graded("clear-bar")], [["high collision"], [], []]);
});

test("a row of cards that the page cuts off is no carousel", () => {
  assert.deepEqual(graded("cards"), ["high viewport-overflow"]);
});

test("a button that hidden overflow takes wholly out of sight is found, and a pane that waits there is not", () => {
  assert.deepEqual(["lost-button", "pane", "next-pane"].map(graded), [["high viewport-overflow"], ["high viewport-overflow"], []]);
});

test("a shadow does not excuse a sidebar that lies over the page", () => {
  assert.deepEqual([...new Set(graded("sidebar"))], ["medium collision"]);
});

test("one colour of text down a gradient is one issue", () => {
  assert.deepEqual(
    on("gradient").map(({ rule, occurrences }) => [rule, occurrences.length]),
    [["contrast", 4]],
  );
});
