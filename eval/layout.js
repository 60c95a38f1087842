// The pages of the ReDeCheck study, swept from 320 to 1400 pixels.
import { join } from "node:path";

import { capture } from "../tests/support/sightline.js";
import { judge } from "./judgements.js";
import { captureTo, findingsIn, readJson, withFolderServed, writeCrops } from "./snapshot.js";

const KINDS = ["collision", "protrusion", "viewport-overflow"];

export async function layout({ data, out, rejudge }) {
  const [root, folder] = [join(data, "layout-failures"), join(out, "layout")];
  const labels = readJson(root, "labels.json");
  if (!rejudge) {
    const pages = labels.pages.map((name) => ({ name: name.toLowerCase(), path: `/${name}/index.html` }));
    const spec = {
      viewports: [{ name: "desktop", width: 1400, height: 900 }],
      evidence: ["layout"],
      sweep: { from: 320, to: 1400 },
      pages,
    };
    const started = performance.now();
    await withFolderServed(root, (url) =>
      captureTo(folder, [capture({ target: { url, healthPath: pages[0].path, allowedHosts: [] }, ...spec })]),
    );
    console.log(`Loaded, shot and swept ${pages.length} pages in ${((performance.now() - started) / 1000).toFixed(0)} s`);
  }

  // One finding on one page, whatever its number of places there.
  const reports = (await findingsIn(folder)).flatMap(({ rule, cause, occurrences }) =>
    [...new Set(occurrences.map(({ page }) => page))].map((page) => ({
      key: `${page} ${rule} ${cause}`,
      page,
      rule,
      places: occurrences.filter((place) => place.page === page),
    })),
  );
  const shown = reports.filter(({ rule }) => [...KINDS, "wrapping", "clipped-text"].includes(rule));
  writeCrops(
    join(out, "layout-crops"),
    shown.map(({ key, places }) => [key, places[0]]),
  );

  console.log("\nLabelled layout failures");
  const matches = match(labels.failures, reports);
  const outcomes = labels.failures.map(({ id, page, kind, min, max }) => {
    const range = matches.get(id);
    console.log(`  ${id} ${page} ${kind} ${min}-${max}: ${range ? `found at ${range.min}-${range.max}` : "MISSED"}`);
    return { kind, found: Boolean(range) };
  });
  const tally = (kinds) => {
    const all = outcomes.filter(({ kind }) => kinds.includes(kind));
    return [all.filter(({ found }) => found).length, all.length];
  };
  const [found, labelled] = tally(KINDS);
  const keysOf = (kinds) => reports.filter(({ rule }) => kinds.includes(rule)).map(({ key }) => key);
  const precision = judge(keysOf(KINDS));
  const share = Math.round((100 * precision.real) / precision.all);
  const wrapping = judge(keysOf(["wrapping"]));
  return [
    { figure: `Collisions, protrusions and overflows found: ${found} of ${labelled}`, goal: "11", met: found >= 11 },
    {
      figure: `Findings of these kinds that are real (model-labelled): ${precision.real} of ${precision.all}, ${share}%`,
      goal: "85%",
      met: share >= 85,
    },
    { figure: `Wrapping cases found: ${tally(["wrapping"]).join(" of ")}` },
    { figure: `Wrapping findings that are real (model-labelled): ${wrapping.real} of ${wrapping.all}` },
  ];
}

/** The range found for each label's id. A reported range answers for one label only: the nearest that it overlaps. */
function match(failures, reports) {
  const pairs = failures.flatMap(({ id, page, kind, min, max }) =>
    reports
      .filter((report) => report.page === page.toLowerCase() && report.rule === kind)
      .flatMap(({ key, places }) => places.map(({ widths }) => ({ id, key, widths })))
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
