// Opens one thing on a page, takes its shot, and closes it again.

/** @import { OpenState } from "../protocol.js" */
/** @import { Redactor } from "../secrets/redact.js" */
/** @import { Output } from "../shots/output.js" */
/** @import { GuardedPage } from "./guarded-page.js" */
/** @import { Opener } from "./openers.js" */
/** @import { Appeared } from "./page/opened.js" */
import { Failure } from "../failure.js";
import { shoot } from "../shots/shoot.js";
import { shortened } from "./openers.js";

/**
 * Adds a shot to `output` if the opener opens something.
 * @param {GuardedPage} page
 * @param {Output} output
 * @param {Opener} opener
 * @param {Set<string>} taken The outlines of the states that have a shot.
 */
export async function captureState(page, output, opener, taken) {
  const { tab, guard } = page;
  const opened = await open(page, opener);
  // A plain button may need what a headless browser lacks, such as the clipboard.
  if (!opened && (opener.declared || opener.hamburger) && !guard.stalled) keepExceptions(page, output);
  if (!opened || taken.has(opened.appeared.outline)) return;
  // What waits for a blocked request is no state that a user sees.
  if (guard.stalled && opened.pending.some(({ kind }) => kind !== "change")) return;

  async function verify() {
    if (!(await page.ask(() => window.__explore.opened.stillShows()))) throw new Failure("ElementMissing", "it closed by itself");
  }
  const [closed] = output.shots;
  const shot = await shoot(tab, output, { id: `${tab.task.stem}--open-${opener.slug}`, subject: "window", pending: opened.pending, last: false, verify });
  /** @type {OpenState} */
  const state = { name: nameOf(opener, opened.appeared, tab.driver.redactor), closed_shot: closed.id, opened: [], blocked: true };
  shot.state = state;
  taken.add(opened.appeared.outline);
  if (shot.evidence) state.opened = await page.ask(() => window.__explore.opened.indexes());
  state.blocked = guard.stalled;
  if (!guard.stalled) await output.addErrors(tab, shot);
}

/**
 * An opener that throws has no state to show it in, so the closed page answers for it.
 * @param {GuardedPage} page
 * @param {Output} output
 */
function keepExceptions({ tab }, { shots: [closed] }) {
  const known = closed.console ?? [];
  const thrown = tab.driver.redactor.value(tab.errors.take().console);
  closed.console = [...known, ...thrown.filter(({ uncaught, message }) => uncaught && known.every((one) => one.message !== message))];
}

/**
 * Points at the opener, and presses it if that is not enough.
 * @param {GuardedPage} page
 * @param {Opener} opener
 */
async function open(page, opener) {
  const { tab, guard } = page;
  const { mouse } = tab.page;
  guard.allowsData = true;
  const found = await page.ask(({ look, place }) => window.__explore.openers.bringIntoView(look, place), opener);
  if (!found) return undefined;
  if (found.scrolled) await page.settle();
  const point = await page.ask(() => (window.__explore.opened.mark(), window.__explore.openers.aim()));
  if (!point) return undefined;
  tab.errors.take();
  tab.traffic.beginStep();
  guard.allowsData = opener.declared;

  /** @param {(appeared: Appeared) => boolean} isState */
  async function outcome(isState) {
    const pending = await page.settle();
    const appeared = await page.ask(() => window.__explore.opened.look());
    return appeared && isState(appeared) ? { appeared, pending } : undefined;
  }
  if (opener.kind === "menu" && !tab.task.viewport.touch) {
    await tab.answer(mouse.move(point.x, point.y));
    const hovered = await outcome(({ floats, controls }) => floats && controls > 1);
    if (hovered) return hovered;
  }
  if (point.isLink && !opener.declared) return undefined;
  await tab.answer(mouse.click(point.x, point.y));
  // Under a pointer that stays, a tooltip would come.
  if (opener.kind !== "menu") await tab.answer(mouse.move(-1, -1));
  return outcome((appeared) => isWhatItOpens(opener, appeared));
}

/**
 * A button that does not say what it does may have changed the page in any way, so only a panel with controls counts.
 * @param {Opener} opener
 * @param {Appeared} appeared
 */
function isWhatItOpens({ kind, declared, hamburger }, { moved, floats, replaces, controls }) {
  if (declared) return !moved || kind === "tab";
  return !moved && (hamburger ? controls > 1 : floats && !replaces && controls > 0);
}

/**
 * @param {Opener} opener
 * @param {Appeared} appeared
 * @param {Redactor} redactor
 */
function nameOf(opener, appeared, redactor) {
  const [noun, start] = [nounFor(opener, appeared), shortened(appeared.firstWords, redactor)];
  if (opener.label) return `with the ${noun} '${opener.label}' open`;
  return start ? `with the ${noun} that begins '${start}' open` : `with a ${noun} open`;
}

/**
 * @param {Opener} opener
 * @param {Appeared} appeared
 */
function nounFor({ kind, hamburger }, { dialog, floats }) {
  if (kind === "tab") return "tab";
  if ((dialog || kind === "dialog") && !hamburger) return "dialog";
  return floats || hamburger || kind === "menu" ? "menu" : "section";
}

/**
 * Closes what is open as a user would, which is quicker than loading the page again. Says whether the page is clean.
 * @param {GuardedPage} page
 */
export async function undo(page) {
  const { tab, guard } = page;
  if (guard.stalled) return false;
  if (await page.ask(() => window.__explore.opened.stillShows())) await tab.answer(tab.page.keyboard.press("Escape"));
  if (await page.isClean()) return true;
  const point = !guard.stalled && (await page.ask(() => window.__explore.opened.stillShows() && window.__explore.openers.aim()));
  if (!point || point.isLink) return false;
  await tab.answer(tab.page.mouse.click(point.x, point.y));
  return page.isClean();
}
