// What a task leaves behind. All text passes through the redactor on its way out.

/** @import { Driver } from "../commands.js" */
/** @import { Task, Outcome, Shot } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { failureOf, within } from "../failure.js";
import { MAX_ERRORS } from "../network/errors.js";
import { photograph } from "./camera.js";
import { matchesOf } from "./masks.js";

export class Output {
  /** @type {Shot[]} */
  shots = [];
  /** @type {Outcome["failure"]} */
  #failure = null;
  /** @type {Set<string>} */
  #notes = new Set();
  /** @type {string[]} */
  #files = [];

  /**
   * @param {Driver} driver
   * @param {Task} task
   */
  constructor(driver, task) {
    this.driver = driver;
    this.task = task;
  }

  /**
   * @param {string} name
   * @param {Buffer | string} content
   */
  async write(name, content) {
    const path = join(this.driver.plan.folder, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
    if (!this.#files.includes(name)) this.#files.push(name);
    return name;
  }

  /**
   * @param {string} name
   * @param {string} json
   */
  writeJson(name, json) {
    return this.write(name, this.driver.redactor.json(json));
  }

  /** @param {string} name */
  read(name) {
    return readFile(join(this.driver.plan.folder, name));
  }

  /** @param {Tab} tab One in which a step has failed. */
  async keepTrace(tab) {
    await tab.noteCredentials();
    return this.write(`failures/${this.task.stem}.trace.zip`, await tab.trace.zip(tab));
  }

  /** @param {string} text */
  note(text) {
    this.#notes.add(this.driver.redactor.text(text));
  }

  /**
   * Gives `shot` the tab's errors since the last call.
   * @param {Tab} tab
   * @param {Shot} shot
   */
  async addErrors(tab, shot) {
    await tab.noteCredentials();
    const { cut, console, requests, refused } = tab.errors.take();
    // A secret may have become known only after an error quoted it.
    shot.console = this.driver.redactor.value(console);
    shot.requests = this.driver.redactor.value(requests);
    for (const host of refused) this.note(`allowedHosts blocked ${host}, which made a script of ${shot.page} fail. Allow the host if the page needs it.`);
    if (cut) this.note(`${shot.id} had more than ${MAX_ERRORS} console errors or failed requests; the rest were dropped.`);
  }

  /**
   * Gives `shot` the replies that the tab has received since the last call.
   * @param {Tab} tab
   * @param {Shot} shot
   */
  async addReceived(tab, shot) {
    const replies = await tab.received.take();
    if (!replies.length) return;
    await tab.noteCredentials();
    shot.received = [];
    for (const [index, { path, json }] of replies.entries()) {
      shot.received.push({ path: this.driver.redactor.text(path), file: await this.writeJson(`api/${shot.id}-received-${index + 1}.json`, json) });
    }
  }

  /**
   * Starts the task's video, if it has one, and returns a function that ends it and gives it to the shots.
   * @param {Tab} tab
   */
  async record({ page }) {
    const { video, stem, viewport } = this.task;
    if (!video) return async () => {};
    if (this.task.mask.length) return async () => this.note(`${stem} has no video, because a video would show what its mask hides.`);
    const lost = (/** @type {unknown} */ error) => this.note(`${stem} has no video: ${failureOf(error).message}. Recording needs ffmpeg on PATH.`);
    const [name, size] = [`${stem}.webm`, { width: viewport.width & ~1, height: viewport.height & ~1 }];
    const started = await page.screencast.start({ path: join(this.driver.plan.folder, name), size }).catch(lost);
    const keep = () => {
      if (!this.#files.includes(name)) this.#files.push(name);
      for (const shot of this.shots) shot.video = name;
    };
    return async () => started && within(60_000, page.screencast.stop().then(keep, lost), () => lost("the recording did not end"));
  }

  /**
   * Records why the task failed, with a picture of the window if the page can still give one.
   * @param {Tab} tab
   * @param {{reason: string, message: string}} failure
   */
  async fail(tab, { reason, message }) {
    const responds = !["PageHung", "PageCrashed", "NavigationFailed", "PageTimeout", "PageTooLarge"].includes(reason);
    const picture = responds && (await within(10_000, photograph(tab, "window"), () => undefined).catch(() => undefined));
    const file = picture ? await this.write(`failures/${this.task.stem}.png`, picture.png) : undefined;
    if (picture && tab.trace.hasFailed) tab.trace.amend({ picture: { png: picture.png, url: tab.page.url() } });
    if (tab.trace.hasFailed) message = `${message.replace(/\.$/, "")}. Its trace is ${await this.keepTrace(tab)}.`;
    this.#failure = { page: this.task.page, visit: this.task.stem, reason, message: this.driver.redactor.text(message), file };
  }

  /** @returns {Outcome} */
  outcome() {
    return { shots: this.shots, failure: this.#failure, notes: [...this.#notes], masks: matchesOf(this.task), files: this.#files };
  }
}
