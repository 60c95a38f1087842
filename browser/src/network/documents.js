// How the server answered for the document that each tab shows.

/** @import { Page, Request, Response } from "playwright-core" */

/**
 * @typedef {object} Answer
 * @property {number} status
 * @property {boolean} redirected
 * @property {boolean} movedForGood Whether permanent redirects alone led to it.
 */

export class Documents {
  /** @type {WeakMap<Page, Answer>} */
  #answers = new WeakMap();
  /** That of a tab that is still opening, and has no page yet. @type {Answer | undefined} */
  #opening;
  /** @type {WeakMap<Request, number>} */
  #statuses = new WeakMap();

  /** @param {Response} response For a main document, or a redirect on the way to one. */
  came(response) {
    const request = response.request();
    this.#statuses.set(request, response.status());
    const hops = [];
    for (let hop = request.redirectedFrom(); hop; hop = hop.redirectedFrom()) hops.push(this.#statuses.get(hop));
    const answer = { status: response.status(), redirected: hops.length > 0, movedForGood: hops.length > 0 && hops.every((status) => status === 301 || status === 308) };
    const page = frameOf(request)?.page();
    if (page) this.#answers.set(page, answer);
    else this.#opening = answer;
  }

  /** @param {Page} page */
  opened(page) {
    if (this.#opening) this.#answers.set(page, this.#opening);
    this.#opening = undefined;
  }

  /** @param {Page} page */
  of(page) {
    return this.#answers.get(page);
  }

  /** @param {Page} page */
  forget(page) {
    this.#answers.delete(page);
  }
}

/**
 * Asking throws if there is none: for a service worker's request, and for the first of a new tab.
 * @param {Request} request
 */
export function frameOf(request) {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

/** @param {Request} request */
export function isMainDocument(request) {
  return request.isNavigationRequest() && !request.serviceWorker() && !frameOf(request)?.parentFrame();
}
