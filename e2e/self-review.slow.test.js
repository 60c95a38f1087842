import assert from "node:assert/strict";
import { test } from "node:test";
import { SELF_REVIEW, serious } from "../tests/report/browser.js";
import { account } from "./support/dashboard.js";
import { namespace, operatorOrigin, quick, review, secret, workspace } from "./support/index.js";

test("Sightline finds nothing of medium severity or above in its own dashboard", async (t) => {
  const team = await namespace(t, "self-review");
  const [editor, url, origin] = await Promise.all([account(team, "editor", "edit"), team.shop("broken"), operatorOrigin()]);
  await team.run(review({ capture: quick(url) }, "shop"));
  const shop = `/ui/${team.name}/shop`;
  const steps = [
    { fill: { selector: "#token", valueFrom: { secretKeyRef: { name: "editor", key: "token" } } } },
    { click: { selector: "button.primary" } },
  ];
  const capture = {
    target: { url: origin },
    logins: [{ name: "editor", path: "/ui/sign-in", steps, successSelector: "text=Sign out" }],
    pages: [
      { name: "sign-in", path: "/ui/sign-in", as: ["anonymous"] },
      { name: "reviews", path: "/ui" },
      { name: "review", path: shop },
      { name: "run", path: `${shop}/runs/1` },
    ],
    ...SELF_REVIEW,
  };
  for (const browser of ["chromium", "firefox"]) {
    const { run, stderr } = await workspace().run([review({ capture: { ...capture, browser } }), secret("editor", { token: editor })]);
    assert.ok(run?.verdict, stderr);
    assert.deepEqual(serious(run), [], browser);
  }
});
