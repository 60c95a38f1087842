// The pages of the ReDeCheck study, swept from 320 to 1400 pixels.
import { join } from "node:path";

import { CACHE, ensureCaptured } from "./cases.js";
import { writeSheets } from "./crops.js";
import { labelled, listDoubtful, tally } from "./labels.js";
import { findingsIn, readJson, serveFolder } from "./snapshot.js";

const KINDS = ["collision", "protrusion", "viewport-overflow"];

export async function layout({ data, out, recapture }) {
  const [root, snapshots] = [join(data, "layout-failures"), join(CACHE, "public/layout")];
  const labels = readJson(root, "labels.json");
  const pages = labels.pages.map((name) => ({ name: name.toLowerCase(), path: `/${name}/index.html` }));
  const capture = {
    target: { healthPath: pages[0].path },
    viewports: [{ name: "desktop", width: 1400, height: 900 }],
    evidence: ["layout"],
    sweep: { from: 320, to: 1400 },
    pages,
  };
  await ensureCaptured({ name: "layout", version: "2017", snapshots, capture, start: () => serveFolder(root) }, { recapture });

  // Each page is a site of its own, so a finding counts once for each page that has it.
  const reports = (await findingsIn(join(snapshots, "version"))).flatMap((finding) =>
    [...new Set(finding.occurrences.map(({ page }) => page))].map((page) => ({
      page,
      ...labelled("redecheck", { ...finding, occurrences: finding.occurrences.filter((place) => place.page === page) }),
    })),
  );
  const ofKinds = (kinds) => reports.filter(({ rule }) => kinds.includes(rule));
  writeSheets(join(out, "layout"), ofKinds([...KINDS, "wrapping", "clipped-text"]));

  console.log("\nLabelled layout failures");
  const matches = match(labels.failures, reports);
  const outcomes = labels.failures.map(({ id, page, kind, min, max }) => {
    const range = matches.get(id);
    console.log(`  ${id} ${page} ${kind} ${min}-${max}: ${range ? `found at ${range.min}-${range.max}` : "MISSED"}`);
    return { kind, found: Boolean(range) };
  });
  const recall = (kinds) => {
    const all = outcomes.filter(({ kind }) => kinds.includes(kind));
    return [all.filter(({ found }) => found).length, all.length];
  };
  const [found, known] = recall(KINDS);
  listDoubtful(ofKinds([...KINDS, "wrapping"]));
  const precision = tally(ofKinds(KINDS));
  const share = Math.round((100 * precision.real) / precision.all);
  const wrapping = tally(ofKinds(["wrapping"]));
  return [
    { figure: `Collisions, protrusions and overflows found: ${found} of ${known}`, goal: "11", met: found >= 11 },
    {
      figure: `Findings of these kinds that are real (model-labelled): ${precision.real} of ${precision.all}, ${share}%`,
      goal: "85%",
      met: share >= 85,
    },
    { figure: `Wrapping cases found: ${recall(["wrapping"]).join(" of ")}` },
    { figure: `Wrapping findings that are real (model-labelled): ${wrapping.real} of ${wrapping.all}` },
  ];
}

/** The range found for each label's id. A reported range answers for one label only: the nearest that it overlaps. */
function match(failures, reports) {
  const pairs = failures.flatMap(({ id, page, kind, min, max }) =>
    reports
      .filter((report) => report.page === page.toLowerCase() && report.rule === kind)
      .flatMap(({ key, occurrences }) => occurrences.map(({ widths }) => ({ id, key, widths })))
      .filter(({ widths }) => widths.min <= max && widths.max >= min)
      .map((pair) => ({ ...pair, distance: Math.abs(pair.widths.min - min) + Math.abs(pair.widths.max - max) })),
  );
  const taken = [];
  for (const pair of pairs.sort((a, b) => a.distance - b.distance)) {
    const clashes = ({ id, key, widths }) =>
      id === pair.id || (key === pair.key && widths.min <= pair.widths.max && widths.max >= pair.widths.min);
    if (!taken.some(clashes)) taken.push(pair);
  }
  return new Map(taken.map(({ id, widths }) => [id, widths]));
}
