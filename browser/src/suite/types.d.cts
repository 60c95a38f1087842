import type { Locator, Page } from "@playwright/test";

/** What is given here adds to the review's own settings, or takes the place of its `pageDefaults`. */
export interface Options {
  /** What the page is for. Reviewers read it. */
  description?: string;
  /** With false, the shot is of the window, and the page is not scrolled. Use that for an open menu or dialog. */
  fullPage?: boolean;
  /** Take the shot of this element alone. */
  element?: Locator | string;
  /** Painted over, and kept out of the evidence. */
  mask?: (Locator | string)[];
  /** Made invisible. They keep their space. */
  hide?: (Locator | string)[];
  /** Live data, of which only the style and structure are compared with the baseline's. */
  byLayout?: (Locator | string)[];
  /** The HTTP status that the page should have, such as 404. */
  expectStatus?: number;
  /** A pattern for the page's address. Give it if the page is meant to be a login, an error page or on another site. */
  expectUrl?: string;
  /** Patterns for the addresses that the test makes fail on purpose, such as `/api/orders`. */
  ignoreRequests?: string[];
}

/**
 * Waits until the page has settled, and takes a shot of it with its evidence. It does nothing unless Sightline runs the tests.
 * @param name Names the shot from run to run. Within a project, no two calls may share one.
 */
export function sightline(page: Page, name: string, options?: Options): Promise<void>;
