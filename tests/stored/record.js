// Writes the sample of this format version, from a real cluster and a real laptop run.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { RELEASE, SYSTEM, namespace } from "../../e2e/support/index.js";
import { root, workspace } from "../support/sightline.js";
import { site } from "../support/site.js";
import { reviewOf, shop } from "./sample.js";

test("record", async (t) => {
  const [space, { url, routes }] = [workspace(), await site({ "/": shop("Teapots") })];
  const folder = join(root, "tests/stored", String((await space.run(reviewOf(url))).run.format_version));
  assert.ok(!existsSync(folder), `${folder} has been recorded`);
  routes["/"] = shop("Kettles");
  await space.run(reviewOf(url));
  assert.equal((await space.cli(["approve", "shop", "--accept-findings", "--store", ".sightline"])).code, 0);

  const ns = await namespace(t, "stored");
  const serve = (title) => ns.program("shop", ["node", "-e", `require("http").createServer((_, out) => out.setHeader("content-type", "text/html").end(process.argv[1])).listen(8000)`, shop(title)]);
  await ns.run(reviewOf(await serve("Teapots")));
  await serve("Kettles");
  assert.equal((await ns.sightline(["start", "shop", "--wait"])).code, 1);
  assert.equal((await ns.sightline(["approve", "shop", "--accept-findings"])).code, 0);

  mkdirSync(join(folder, "cluster"), { recursive: true });
  cpSync(space.path(".sightline"), join(folder, "laptop"), { recursive: true, filter: (path) => !path.endsWith("/locks") });
  for (const kind of ["acceptancereview", "visualcapture"]) writeFileSync(join(folder, `${kind}.json`), `${JSON.stringify((await ns.list(kind))[0], null, 2)}\n`);
  const input = execFileSync("kubectl", ["exec", "--namespace", SYSTEM, `deployment/${RELEASE}`, "--", "tar", "-cC", "/var/lib/sightline", "signing-key", ns.name], { maxBuffer: 1 << 26 });
  execFileSync("tar", ["-xC", join(folder, "cluster")], { input });
});
