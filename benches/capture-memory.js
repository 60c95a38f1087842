// The peak memory of a capture, with its driver and browser, at 50 pages and at 500, or at the counts that are
// given as arguments. It reads Linux's /proc.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { stringify } from "yaml";
import { capture, workspace } from "../tests/support/sightline.js";
import { page, site } from "../tests/support/site.js";

/** In MiB, with shared pages divided among the processes that share them. */
function memoryOf(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? []);
    const own = Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]) / 1024;
    return children.reduce((sum, child) => sum + memoryOf(child), own);
  } catch {
    return 0; // It has just ended.
  }
}

const rows = Array.from({ length: 40 }, (_, row) => `<p>Order ${row} <a href="/${row}">Open</a></p>`).join("");
const { url } = await site({ "/": (request, response) => response.setHeader("content-type", "text/html").end(page(`<p>${request.url}</p>${rows}`)) });

for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [50, 500]) {
  const [space, viewports] = [workspace(), [{ name: "desktop", width: 1440, height: 900 }]];
  const pages = Array.from({ length: count }, (_, number) => ({ name: `page-${number}`, path: `/?${number}` }));
  const running = space.cli(["run", space.write("input.yaml", stringify(capture({ target: { url }, viewports, pages, timeout: "30m" })))]);
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, memoryOf(running.child.pid))), 1000);
  const { code, stderr } = await running;
  clearInterval(sampler);
  assert.equal(code, 0, stderr);
  console.log(`${count} pages with all evidence: ${Math.round(peak)} MiB at the peak`);
}
