// One shot: its picture, a second one if the page will not hold still, and its evidence.

/** @import { Pending, Shot } from "../protocol.js" */
/** @import { Survey } from "../proof/types.js" */
/** @import { Tab } from "../session/tab.js" */
/** @import { Subject } from "./camera.js" */
/** @import { Output } from "./output.js" */
import { collect } from "../evidence/index.js";
import { contains, relative } from "../geometry.js";
import { isExcused } from "../network/patterns.js";
import { describeContent, survey } from "../proof/content.js";
import { isSignIn } from "../proof/sign-in.js";
import { takeNeutral } from "../volatile/index.js";
import { markLive } from "../volatile/live.js";
import { photograph } from "./camera.js";
import { expectationsOf } from "./expectations.js";
import { settle, spinnersOf } from "./settle.js";

/** axe-core takes long on a large page. */
export const EVIDENCE_TIME = 120_000;

/**
 * @param {Tab} tab
 * @param {Output} output
 * @param {object} options
 * @param {string} options.id
 * @param {Subject} options.subject
 * @param {Pending[]} options.pending What settling left.
 * @param {boolean} options.last Whether this is the last shot of the page, after which its focus may be moved.
 * @param {(seen: Survey) => Promise<void>} [options.verify] Fails if what was photographed is not the page.
 */
export async function shoot(tab, output, { id, subject, pending, last, verify }) {
  const { page, task, driver } = tab;
  const { plan } = driver;
  await tab.noteCredentials();
  const taken = await steadyPicture(tab, subject, pending);
  const seen = await survey(tab);
  await verify?.(seen);
  const { png, clip, cut, masks } = taken.picture;
  const tooLarge = cut && `was cut to ${clip.width}x${clip.height} px, the limit of a shot; the page is ${cut.width}x${cut.height}`;

  const onShot = taken.pending.map((one) => ({ ...one, rect: one.rect && relative(one.rect, clip) }));
  /** @type {Shot} */
  const shot = {
    id,
    page: task.page,
    instance: task.instance,
    role: task.role,
    viewport: task.viewport,
    color_scheme: task.colorScheme,
    scroll: null,
    flow: null,
    step: null,
    url: driver.redactor.text(page.url()),
    asked_url: driver.redactor.text(task.url),
    url_expected: task.expectUrl !== null || (task.role !== null && isSignIn(seen, true)),
    discovered: task.discovered,
    content: describeContent(tab, seen, taken.pending),
    file: await output.write(`${id}.png`, png),
    retake: taken.retake && (await output.write(`${id}.retake.png`, taken.retake)),
    status: task.steps.length && isExcused(plan, page.url()) ? null : tab.traffic.status,
    expected_status: task.expectStatus ?? undefined,
    simulated: [...tab.stubs.simulated],
    masks,
    pending: onShot.filter(({ rect }) => !rect || !masks.some((mask) => contains(mask, rect))).map((one) => ({ ...one, detail: driver.redactor.text(one.detail) })),
    expectations: output.shots.length ? [] : await expectationsOf(tab, clip),
  };
  await markLive(tab);
  shot.neutral = await takeNeutral(tab, output, { id, subject, png, restless: taken.retake !== undefined });
  const loading = taken.pending.find(({ kind }) => kind !== "change" && kind !== "spinner");
  if (loading) output.note(`${task.page} was captured while ${loading.detail.split("?")[0]} was still loading. Raise settleTimeout, or list it in ignoreRequests.`);
  let uninspected = tooLarge;
  if (plan.evidence.length) {
    // axe-core is slow, and has seen the first load.
    const evidence = plan.evidence.filter((kind) => !task.reload || kind === "layout");
    const options = { evidence, clip, mask: task.mask, excused: (/** @type {string} */ url) => isExcused(plan, url) || tab.stubs.broke(url), last };
    const { json, tooMany } = await tab.answer(collect(page, options), EVIDENCE_TIME);
    shot.evidence = await output.writeJson(`evidence/${id}.json`, json);
    uninspected ??= tooMany;
  } else if (task.byLayout.length) output.note(`${task.page} has no layout to compare, so its byLayout has no effect. Add layout to evidence.`);
  if (uninspected) output.note(`${id} ${(shot.uninspected = uninspected)}.`);
  output.shots.push(shot);
  return shot;
}

/**
 * One picture is enough if nothing in the page changed while it was taken.
 * @param {Tab} tab
 * @param {Subject} subject
 * @param {Pending[]} pending
 */
async function steadyPicture(tab, subject, pending) {
  const activity = async () => `${tab.traffic.version} ${await tab.inFrames((frame) => frame.evaluate(() => window.__sightline.watched.countChanges()))}`;
  for (let settledAgain = false; ; settledAgain = true) {
    const restless = pending.some(({ kind }) => kind === "change");
    const before = await activity();
    // A spinner may have gone since the wait for it ended.
    if (pending.some(({ kind }) => kind === "spinner")) pending = [...(await spinnersOf(tab)), ...pending.filter(({ kind }) => kind !== "spinner")];
    const picture = await photograph(tab, subject);
    if (!restless && tab.driver.engine.abilities.stopsImages && (await activity()) === before) return { picture, pending };
    const second = await photograph(tab, subject);
    if (second.png.equals(picture.png)) return { picture, pending: pending.filter(({ kind }) => kind !== "change") };
    if (restless || settledAgain) return { picture, pending, retake: second.png };
    pending = await settle(tab, { horizon: 0, quiet: 100 });
  }
}
