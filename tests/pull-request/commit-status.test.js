import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { test } from "node:test";
import { github } from "../support/github.js";
import { review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { quick, token } from "./setup.js";

const THROWS = page(`<script>throw new Error("no price")</script>`);

/** `shown` gives the statuses since it was last called, the oldest first. */
async function pullRequest() {
  const space = workspace();
  const { state, pullRequest } = await github({ files: [] }, space);
  const of = (url, name, more) =>
    review({ capture: quick({ target: { url } }), pullRequest: { ...pullRequest, commitStatus: {} }, ...more }, name);
  let seen = 0;
  function shown() {
    assert.deepEqual(state.invalid, []);
    const fresh = state.statuses.toReversed().slice(seen);
    seen = state.statuses.length;
    return fresh.map(({ context, state }) => `${context} ${state}`);
  }
  return { space, state, of, shown };
}

test("each review has its own status, which is pending during the run and follows the stored run and its approval", async () => {
  const { space, state, of, shown } = await pullRequest();
  const [during, stored] = [new Set(), []];
  const broken = await site({
    "/": (_request, response) => {
      during.add(state.statuses[0].state);
      response.writeHead(200, { "content-type": "text/html" }).end(THROWS);
    },
  });
  const sound = await site({ "/": page("") });
  state.onStatus = ({ context }) => stored.push(existsSync(space.path(".sightline/reviews", context.replace("sightline/", "key-"), "runs/1/1.json")));
  const { code } = await space.run([of(broken.url, "admin", { gate: { newOnly: true } }), of(sound.url, "shop"), token]);
  assert.deepEqual([code, [...during], stored], [1, ["pending"], [false, true, false, true]]);
  assert.deepEqual(shown(), ["sightline/admin pending", "sightline/admin failure", "sightline/shop pending", "sightline/shop success"]);

  space.write("moved.yaml", space.text("input.yaml"));
  const approve = (...more) => space.cli(["approve", "admin", "--store", ".sightline", ...more]);
  assert.deepEqual([(await approve("--accept-findings")).code, shown()], [0, ["sightline/admin success"]]);
  assert.match(state.statuses[0].description, /^Run 1, approved: /);
  rmSync(space.path("input.yaml"));
  assert.match((await approve()).stderr, /commit status was not set.*--file/);
  assert.equal((await approve("--file", "moved.yaml")).stderr, "");
});

test("a run with no verdict replaces a success, and the approval of an earlier run does not bring that back", async () => {
  const { space, state, of, shown } = await pullRequest();
  const { url } = await site({ "/": page("") });
  await space.run([of(url), token]);
  const unread = of(url, "test", { serverLogs: { selector: { app: "shop" } } });
  assert.equal((await space.run([unread, token])).code, 2);
  const approve = () => space.cli(["approve", "test", "--run", "1", "--store", ".sightline"]);
  assert.equal((await approve()).code, 0);
  state.mishaps.push({ method: "GET", status: 403, message: "no list of statuses" });
  assert.match((await approve()).stderr, /no list of statuses/);
  assert.deepEqual(shown(), ["pending", "success", "pending", "error"].map((state) => `sightline/test ${state}`));
});

test("a commit that the pull request leaves during the run is neither passed nor left pending", async () => {
  const { space, state, of, shown } = await pullRequest();
  state.onStatus = () => (state.head = "f".repeat(40));
  await space.run([of((await site({ "/": page("") })).url), token]);
  assert.deepEqual(shown(), ["sightline/test pending", "sightline/test error"]);
});
