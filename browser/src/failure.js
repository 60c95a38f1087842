// Failures with a name, and waits that end.

import { stripVTControlCharacters } from "node:util";

export class Failure extends Error {
  /**
   * @param {string} reason One UpperCamelCase word.
   * @param {string} message
   */
  constructor(reason, message) {
    super(message);
    this.reason = reason;
  }
}

/**
 * Playwright's errors end in a log of the call, of which only an obstacle is worth telling.
 * @param {unknown} error
 */
export function failureOf(error) {
  if (error instanceof Failure) return { reason: error.reason, message: error.message };
  const [first, ...log] = stripVTControlCharacters(error instanceof Error ? error.message : String(error)).split("\n");
  const obstacle = log.findLast((line) => /intercepts pointer events|element is (not|outside)|did not find/.test(line));
  const message = first.replace(/^\w+\.\w+: (Error: )?/, "") + (obstacle ? ` ${obstacle.replace(/^[\s-]+/, "")}` : "");
  return { reason: /selector|Unknown engine/i.test(first) ? "InvalidSelector" : "BrowserError", message };
}

/**
 * The result of `work`, or of `late` if that takes over `limit` milliseconds.
 * @template T, U
 * @param {number} limit
 * @param {Promise<T>} work
 * @param {() => U} late
 * @returns {Promise<T | U>}
 */
export async function within(limit, work, late) {
  let timer;
  const expired = new Promise((resolve) => (timer = setTimeout(resolve, Math.min(limit, 2 ** 31 - 1))));
  try {
    return await Promise.race([work, expired.then(late)]);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {number} milliseconds */
export const seconds = (milliseconds) => `${milliseconds / 1000}s`;
