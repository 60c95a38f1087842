// The widths at which a page's media queries switch.

/** @import { BrowserContext, Page, Response } from 'playwright-core' */
import { ask } from "./bundle.js";

/** The style sheets of each page. Scripts cannot read those from another origin. @type {WeakMap<Page, Response[]>} */
const sheets = new WeakMap();

/** @param {BrowserContext} context */
export function watchStyleSheets(context) {
  context.on("page", (page) =>
    page.on("response", (response) => {
      const request = response.request();
      if (request.isNavigationRequest() && request.frame() === page.mainFrame()) sheets.set(page, []);
      else if (request.resourceType() === "stylesheet" && response.ok()) sheets.get(page)?.push(response);
    }),
  );
}

/**
 * @param {Page} page Its layout has been read.
 * @returns {Promise<number[]>} The first width of each stretch within which no query switches, ascending.
 */
export async function breakpoints(page) {
  const { origin } = new URL(page.url());
  const foreign = (sheets.get(page) ?? []).filter((response) => new URL(response.url()).origin !== origin);
  const texts = await Promise.all(foreign.map((response) => response.text().catch(() => "")));
  const queries = [
    ...(await ask(page.mainFrame(), "mediaQueries")),
    ...texts.flatMap((text) => text.match(/@media[^{;]+/g) ?? []),
  ];
  return [...new Set(queries.flatMap(switchesOf))].sort((a, b) => a - b);
}

/** @param {string} query */
function switchesOf(query) {
  const before = [...query.matchAll(/(?<sign>min-|max-)(?:device-)?width\s*:\s*(?<size>[\d.]+)(?<unit>px|r?em)/g)];
  const after = [...query.matchAll(/width\s*(?<sign>[<>]=?)\s*(?<size>[\d.]+)(?<unit>px|r?em)/g)];
  const reversed = [...query.matchAll(/(?<size>[\d.]+)(?<unit>px|r?em)\s*(?<turned>[<>]=?)\s*width/g)];
  return [...before, ...after, ...reversed].map(({ groups: { sign, turned, size, unit } = {} }) => {
    // In a media query an em is the browser's default font size, whatever the page sets.
    const pixels = Number(size) * (unit === "px" ? 1 : 16);
    const switchesAbove = ["max-", "<=", ">"].includes(sign) || [">=", "<"].includes(turned);
    return switchesAbove ? Math.floor(pixels) + 1 : Math.ceil(pixels);
  });
}
