/** @import { Controls, Openers, Sight } from "./index.js" */

/**
 * @typedef {object} Appeared
 * @property {boolean} floats Whether it lies over the page.
 * @property {boolean} dialog
 * @property {number} controls
 * @property {string} firstWords
 * @property {string} outline The same for the same thing, whatever opened it.
 * @property {boolean} replaces Whether it has taken the place of something else.
 * @property {boolean} moved Whether the page has gone to another route.
 */

/**
 * Tells what has appeared since an opener was used.
 * @param {Sight} sight
 * @param {Controls} controls
 * @param {Openers} openers
 */
export function watchingOpened(sight, controls, openers) {
  /** What comes and goes by itself, and so is no state. */
  const PASSING = "[role=tooltip], [role=alert], [role=status]";
  const MAX_ROOTS = 500;
  /** What is lower than this is a single row, and no panel. */
  const MIN_PANEL_HEIGHT = 36;
  let before = { path: "", inSight: new Set(), rendered: new Set() };
  /** @type {Element[]} */
  let appeared = [];
  /** Those of them that a user reads or uses. @type {Element[]} */
  let content = [];

  return {
    mark() {
      before = { path: location.pathname, inSight: new Set(sight.inSight()), rendered: new Set(sight.all("*").filter(sight.isRendered)) };
      [appeared, content] = [[], []];
    },

    /** @returns {Appeared | undefined} */
    look() {
      const opener = openers.chosen();
      const [shows, own, aroundOpener] = [sight.shows("by scrolling"), opener?.getBoundingClientRect(), sight.lineage(opener)];
      // A menu that opens where it is clipped away has opened all the same.
      appeared = sight.all("*").filter((one) => (before.rendered.has(one) ? !before.inSight.has(one) && shows(one) : sight.isRendered(one)));
      appeared = appeared.filter((one) => !aroundOpener.includes(one));
      if (opener?.matches("details[open] > summary")) appeared.push(aroundOpener[1]);
      content = appeared.filter((one) => {
        const box = one.getBoundingClientRect();
        const isOpenersOwn = own && aroundOpener[0].contains(one) && sight.meet(box, own);
        const says = controls.isControl(one) || one.matches("img, canvas, iframe, details") || [...one.childNodes].some((node) => node instanceof Text && node.data.trim());
        return says && !isOpenersOwn && sight.meet(box, box) && (shows(one) || controls.isControl(one)) && !one.closest(PASSING);
      });
      if (!content.length) return undefined;
      const around = [...new Set(content.flatMap(sight.lineage))].filter((one) => !aroundOpener.includes(one));
      const isPanel = (/** @type {Element} */ one) => /absolute|fixed/.test(getComputedStyle(one).position) && !before.inSight.has(one) && one.scrollHeight >= MIN_PANEL_HEIGHT;
      const panels = new Set(around.filter((one) => isPanel(one) && !one.matches(controls.NATIVE)));
      const isBackdrop = (/** @type {Element} */ one) => one.clientWidth >= innerWidth && one.clientHeight >= innerHeight;
      return {
        floats: content.filter((one) => sight.lineage(one).some((up) => panels.has(up))).length * 2 > content.length,
        dialog: around.some((one) => one.matches("dialog, [role$=dialog], [aria-modal=true]")) || [...panels].some(isBackdrop),
        firstWords: content.slice(0, 10).map(controls.labelOf).find(Boolean) ?? "",
        controls: content.filter((one) => controls.isControl(one) || controls.hasHand(one)).length,
        outline: content.slice(0, 50).map((one) => `${Math.round(one.getBoundingClientRect().x)} ${controls.labelOf(one).slice(0, 50)}`).join(),
        replaces: [...before.inSight].filter((one) => !sight.isRendered(one)).length * 2 > appeared.length,
        moved: location.pathname !== before.path,
      };
    },

    stillShows() {
      const shows = sight.shows("by scrolling");
      return content.some((one) => (before.rendered.has(one) ? shows(one) : sight.isRendered(one)));
    },

    /** The places in the layout of the outermost elements that appeared. */
    indexes() {
      const all = new Set(appeared);
      const roots = appeared.filter((one) => !sight.lineage(one).slice(1).some((up) => all.has(up)) && !one.matches("br, svg *"));
      return [...new Set(roots.slice(0, MAX_ROOTS).map(sight.indexOf))].filter((index) => index > 0);
    },
  };
}
