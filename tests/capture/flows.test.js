import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { take } from "./support.js";

/** A stock Firefox refuses the step, which tests/browsers checks. */
const DRAGS = process.env.TEST_BROWSER !== "firefox";
const FORM = page(`<input id="name" onkeydown="event.key === 'Enter' && note('entered ' + value)"><select onchange="note(value)"><option>S<option value="large">L</select>
<input type="checkbox" onchange="note('checked')"><p id="tip" onmouseenter="note('hovered')">Tip</p>
<p id="card" draggable="true">Card</p><p id="done" ondragover="event.preventDefault()" ondrop="note('dropped')">Done</p>
<input type="file" hidden onchange="files[0].text().then((text) => note(files[0].type + ' ' + text))">
<iframe srcdoc="<button onclick='parent.note(&quot;framed&quot;); fetch(&quot;/missing&quot;); console.error(&quot;Oops&quot;)'>Save</button>"></iframe>
<p id="count">10</p><p id="log"></p><script>const note = window.note = (text) => log.append(text + ", ")</script>`);

test("each step of a flow is done and has its own shot and errors, and a failed step ends the flow", async () => {
  const { url } = await site({ "/": page(""), "/form": FORM });
  const steps = [
    { goto: { path: "/form" } },
    { fill: { selector: "#name", value: "Ada" } },
    { press: { key: "Enter" } },
    { select: { selector: "select", value: "L" } },
    { check: { selector: "[type=checkbox]" } },
    { hover: { selector: "#tip" } },
    DRAGS ? { drag: { selector: "#card", to: "#done" } } : { hover: { selector: "#done" } },
    { upload: { selector: "[type=file]", fileName: "a.csv", content: "x" }, optional: true },
    { click: { selector: "text=Save" } },
    { click: { selector: "#survey" }, optional: true },
    { wait: { text: `entered Ada, large, checked, hovered, ${DRAGS ? "dropped, " : ""}text/csv x, framed` } },
    { wait: { text: "Thank you" }, optional: true },
    { expect: { selector: "#count", text: "1" }, timeout: "1s" },
    { click: { selector: "text=Save" } },
  ];
  const run = await take(url, { flows: [{ name: "order", video: true, steps }] });
  const { shots } = run.manifest;
  assert.deepEqual(shots.filter((shot) => shot.action.error).map((shot) => [shot.step, shot.action.error]), [[13, '#count has "10", not "1" (waited 1s)']]);
  assert.deepEqual(shots.filter((shot) => shot.requests || shot.console).map((shot) => [shot.step, shot.requests[0].status, shot.console[0].message]), [[9, 404, "Oops"]]);
  assert.deepEqual([shots.length, shots[10].action.description], [14, "click #survey (skipped)"]);
  assert.ok(statSync(run.space.path("out", shots[0].video)).size > 1000);
});

test("an error response in a flow blocks the review unless it is ignored, and keys scroll the page", async () => {
  const { url } = await site({ "/": page(`<button onclick="fetch('/api/save')" style="padding: 12px">Save</button><p style="margin-top: 2000px">The end</p>`) });
  const flows = [{ name: "save", steps: [{ click: { selector: "text=Save" } }, { press: { key: "PageDown" } }] }];
  const judge = (ignoreRequests) => workspace().run(review({ capture: { target: { url }, viewports: ONE_VIEWPORT, flows, ignoreRequests } }));
  const [blocked, ignored] = [await judge([]), await judge(["**/api/**"])];
  assert.deepEqual([blocked.run.verdict, ignored.run.verdict], ["fail", "pass"]);
  assert.ok(ignored.manifest.shots[2].scroll > 400);
});
