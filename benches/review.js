// The time and the peak memory of judging 50 shots and 500, with their baseline and their report. It reads Linux's /proc.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { capture, review, workspace } from "../tests/support/sightline.js";
import { page, site } from "../tests/support/site.js";

const rows = Array.from({ length: 40 }, (_, row) => `<p>Order ${row} <a href="/${row}">Open</a></p>`).join("");
const faint = `<p style="color: #aaa">Prices include tax.</p>`;
const { url } = await site({ "/": (request, response) => response.setHeader("content-type", "text/html").end(page(`<p>${request.url}</p>${faint}${rows}`)) });

/** The peak so far, in MiB; 0 once the process has ended. */
function peakOf(pid) {
  try {
    return Number(/^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
  } catch {
    return 0;
  }
}

for (const count of [50, 500]) {
  const [space, viewports] = [workspace(), [{ name: "desktop", width: 1440, height: 900 }]];
  const pages = Array.from({ length: count }, (_, number) => ({ name: `page-${number}`, path: `/?${number}` }));
  const captured = await space.run(capture({ target: { url }, viewports, pages, evidence: ["layout"], timeout: "30m" }, "shop"));
  assert.equal(captured.code, 0, captured.stderr);

  const file = space.write("review.yaml", JSON.stringify(review({ captureRef: { name: "shop" } })));
  await space.cli(["run", file, "--stored-snapshot", "--out", "first"]);
  const [started, running] = [performance.now(), space.cli(["run", file, "--stored-snapshot", "--out", "second"])];
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, peakOf(running.child.pid))), 20);
  const { stderr } = await running;
  const seconds = (performance.now() - started) / 1000;
  clearInterval(sampler);
  assert.ok(space.json("second/run.json").issues.some(({ rule }) => rule === "contrast"), stderr);
  console.log(`${count} shots: ${seconds.toFixed(1)} s (${Math.round((1000 * seconds) / count)} ms a shot), ${Math.round(peak)} MiB at the peak`);
}
