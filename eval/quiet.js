// Does an unchanged application show no change, with no masks and on a busy machine, while a real change still shows?
import { Worker } from "node:worker_threads";

import { freePort } from "../tests/support/apps/process.js";
import { review, workspace } from "../tests/support/sightline.js";
import { healthyApplications } from "./applications.js";
import { startRelease } from "./cases.js";
import { injector } from "./injector.js";

/** @typedef {import("./cases.js").Case} Case */

const CAPTURES = 5;
const OWN_TEXT = ":is(h1, h2, a, button, label)";

/** Few applications have a price, so each gets one, in one text with an age. */
const tag = (/** @type {number} */ minutes, price = "12.50") =>
  `<p style="position: fixed; z-index: 2147483647; top: 50%; left: 0; margin: 0; font: 14px sans-serif; color: #000; background: #fff">Updated ${minutes} minutes ago, €${price}</p>`;

/** What each change adds to the page, and how a finding that sees it may be worded. */
const CHANGES = {
  price: [tag(12, "12.80"), /12\.50.*12\.80/],
  colour: [`${tag(12)}<style>${OWN_TEXT} { color: #8a3b22 !important }</style>`, /#8a3b22/],
  margin: [`${tag(12)}<style>${OWN_TEXT} { margin-left: 3px !important }</style>`, /moved|margin|wider|narrower/],
};

/** @param {import("./run.js").Options} options */
export async function quiet({ names, brief, load }) {
  const applications = healthyApplications().filter(({ name }) => !names.length || names.some((part) => name.includes(part)));
  if (!applications.length) throw new Error(`No healthy application has "${names.join('" or "')}" in its name.`);
  console.log(`\nUnchanged applications, captured ${CAPTURES} times`);
  const busy = Array.from({ length: Number(load) }, () => new Worker("for (;;);", { eval: true }));
  let [still, seen] = [0, 0];
  for (const application of applications) {
    const { pages, viewports } = application.capture;
    const capture = { ...application.capture, ...(brief && firstOf(pages.slice(0, 2), viewports)) };
    let server;
    try {
      server = await startRelease(application, "version", await freePort());
      still += Number(await holdsStill({ ...application, capture }, server.url));
      seen += await changesSeen({ ...application, capture: { ...capture, ...firstOf(pages.slice(0, 1), viewports) } }, server.url);
    } catch (error) {
      console.error(`${application.name} was not judged. ${error.message}`);
    } finally {
      server?.stop();
    }
  }
  await Promise.all(busy.map((worker) => worker.terminate()));
  const made = applications.length * Object.keys(CHANGES).length;
  return [
    { figure: `Unchanged applications that show no change: ${still} of ${applications.length}`, goal: "all", met: still === applications.length },
    { figure: `Changed prices, colours and margins seen: ${seen} of ${made}`, goal: "all", met: seen === made },
  ];
}

/** These pages at the first viewport alone. */
const firstOf = (pages, viewports) => ({ pages: pages.map((page) => ({ ...page, viewports: undefined })), viewports: viewports.slice(0, 1) });

/**
 * Reviews the application, and resolves to the run's differences from its baseline and the number of its shots.
 * @param {ReturnType<typeof workspace>} space
 * @param {Case} application
 * @param {string} url
 */
async function differences(space, { capture, resources = [], brokenRequests: ignoreRequests }, url) {
  const spec = { ignoreRequests, ...capture, evidence: ["layout"], target: { allowedHosts: [], ...capture.target, url } };
  const { run, manifest, stderr } = await space.run([review({ capture: spec }), ...resources], [], { env: process.env });
  if (!run?.verdict) throw new Error(`Its run has no verdict:\n${run?.error?.message ?? stderr}`);
  const ofRule = (/** @type {RegExp} */ pattern) => run.issues.filter(({ rule }) => pattern.test(rule));
  const compared = run.comparison?.shots.filter(({ state }) => state !== "new").length ?? 0;
  return { changes: ofRule(/^(visual-change|regression\/|stand-in)/), unstable: ofRule(/^unstable-region/), compared, shots: manifest.shots.length };
}

/**
 * @param {Case} application
 * @param {string} url
 */
async function holdsStill(application, url) {
  const [space, runs] = [workspace(), []];
  for (let round = 0; round < CAPTURES; round++) runs.push(await differences(space, application, url));
  const noisy = runs.slice(1).filter(({ changes, compared, shots }) => changes.length || compared < shots);
  console.log(`  ${application.name}: ${noisy.length} of ${CAPTURES - 1} later runs differ from the first, in ${runs[0].shots} shots`);
  const lines = runs.flatMap(({ changes, unstable }) => [...changes, ...unstable]).map(({ description, occurrences }) => `${occurrences[0].shot}: ${description}`);
  for (const line of new Set(lines)) console.log(`    ${line}`);
  return !noisy.length;
}

/**
 * Resolves to how many of the changes are seen on the application's first page.
 * @param {Case} application
 * @param {string} url
 */
async function changesSeen(application, url) {
  const [space, names, [page]] = [workspace(), Object.keys(CHANGES), application.capture.pages];
  const additions = new Map(names.map((name) => [name, tag(3)]));
  const proxy = await injector(url, additions, (markup) => markup);
  // The three are loaded at once, which a heavy application on a busy machine cannot do in the usual time.
  const pages = names.map((name) => ({ ...page, name, timeout: "3m", path: page.path.replace(/^[^#]*/, (path) => `${path}${path.includes("?") ? "&" : "?"}defect=${name}`), explore: false }));
  const changed = { ...application, capture: { ...application.capture, pages } };
  try {
    await differences(space, changed, proxy.url);
    for (const name of names) additions.set(name, CHANGES[name][0]);
    const { changes } = await differences(space, changed, proxy.url);
    const wordsOn = (name) => changes.flatMap(({ description, occurrences }) => occurrences.filter((at) => at.page === name).map((at) => at.detail ?? description));
    const missed = names.filter((name) => !wordsOn(name).some((words) => CHANGES[name][1].test(words)));
    for (const name of missed) console.log(`    MISSED its changed ${name}. It said: ${wordsOn(name).slice(0, 3).join("; ") || "nothing"}`);
    return names.length - missed.length;
  } finally {
    proxy.stop();
  }
}
