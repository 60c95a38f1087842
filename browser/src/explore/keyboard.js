// Presses Tab through a page, and notes where the focus is stuck, cannot be seen or never comes.

/** @import { Layout, PageEvidence } from "../evidence/types.js" */
/** @import { KeyboardWalk, Trap } from "../protocol.js" */
/** @import { Output } from "../shots/output.js" */
/** @import { GuardedPage } from "./guarded-page.js" */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ask } from "../evidence/bundle.js";
import { MAX_ELEMENTS } from "../evidence/frames.js";

/** Runs of like controls are passed over, so few pages need half of this. */
const MAX_PRESSES = 300;
/** A date field or a player has this many stops inside it at most. */
const INNER_STOPS = 12;
/** The number of the stop at which the focus is on no control, as between a page's last and its first. */
const OUTSIDE = 0;

/**
 * @param {GuardedPage} page
 * @param {Output} output
 * @param {number} deadline
 * @returns {Promise<KeyboardWalk>}
 */
export async function walk(page, output, deadline) {
  const layout = await page.tab.answer(ask(page.tab.page.mainFrame(), "readLayout", { x: 0, y: 0, limit: MAX_ELEMENTS }));
  await page.ask(() => window.__explore.mouseOnly.find());
  const { complete, traps } = await goRound(page, deadline);
  const { hidden, mouseOnly, modal } = await page.ask(() => ({ ...window.__explore.stops.report(), mouseOnly: window.__explore.mouseOnly.report() }));

  // The facts go with the page's first shot, which is of another load.
  const file = join(output.driver.plan.folder, output.shots[0].evidence ?? "");
  const evidence = /** @type {PageEvidence} */ (await new Response(await readFile(file, "utf8")).json());
  const [here, there] = [pathsOf(layout), new Map(pathsOf(evidence.layout).map((path, index) => [path, index]))];
  let isWhole = complete && !modal;
  /** @type {<Fact extends {element: number, by?: number}>(facts: Fact[]) => Fact[]} */
  const translate = (facts) =>
    facts.flatMap((fact) => {
      const element = there.get(here[fact.element]);
      isWhole &&= element !== undefined;
      return element === undefined ? [] : [{ ...fact, element, by: fact.by === undefined ? undefined : (there.get(here[fact.by]) ?? element) }];
    });
  const facts = { traps: translate(traps), hidden: translate(hidden), mouse_only: complete && !modal ? translate(mouseOnly) : [] };
  return { complete: isWhole, ...facts };
}

/**
 * @param {GuardedPage} page
 * @param {number} deadline
 * @returns {Promise<{complete: boolean, traps: Trap[]}>}
 */
async function goRound(page, deadline) {
  /** @type {number[]} */
  const stops = [];
  for (let [presses, repeats] = [0, 0]; presses < MAX_PRESSES && Date.now() < deadline; presses++) {
    const { number, isFrame, needsTime } = await press(page, "Tab");
    if (needsTime) await page.settle();
    await page.ask((judge) => (judge && window.__explore.stops.judge(), window.__explore.stops.passOverRun()), needsTime);
    repeats = number === stops.at(-1) ? repeats + 1 : 0;
    if (repeats && (isFrame || repeats < INNER_STOPS)) continue;
    const start = number === OUTSIDE && !repeats ? -1 : stops.lastIndexOf(number);
    const cycle = stops.slice(start);
    stops.push(number);
    if (start < 0) continue;

    const held = cycle.includes(OUTSIDE) ? undefined : await page.ask((numbers) => window.__explore.stops.describeCycle(numbers), cycle);
    if (!held) return { complete: true, traps: [] };
    await press(page, "Escape");
    await page.settle();
    if (await leaves(page, cycle, "Tab")) {
      stops.push(OUTSIDE);
      continue;
    }
    if (held.hasWayOut) return { complete: false, traps: [] };
    const leaves_backwards = await leaves(page, cycle, "Shift+Tab");
    return { complete: false, traps: [{ element: held.element, stops: cycle.length, editor: held.isEditor, leaves_backwards }] };
  }
  return { complete: false, traps: [] };
}

/**
 * @param {GuardedPage} page
 * @param {string} key
 */
async function press(page, key) {
  await page.tab.answer(page.tab.page.keyboard.press(key));
  return page.ask(() => window.__explore.stops.current());
}

/**
 * Whether pressing `key` again and again takes the focus out of what holds the cycle.
 * @param {GuardedPage} page
 * @param {number[]} cycle
 * @param {string} key
 */
async function leaves(page, cycle, key) {
  for (let presses = 0; presses < cycle.length + INNER_STOPS; presses++) {
    await press(page, key);
    if (await page.ask(() => window.__explore.stops.hasLeftCycle())) return true;
  }
  return false;
}

/**
 * For each element, where it is in the document, in a form that another load of the page shares.
 * @param {Layout | undefined} layout
 */
function pathsOf(layout) {
  /** @type {string[]} */
  const paths = [];
  for (const { parent, tag, nth } of layout?.elements ?? []) paths.push(`${parent === undefined ? "" : paths[parent]}/${tag}${nth ?? ""}`);
  return paths;
}
