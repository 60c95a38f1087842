// The script that an explored page gets. As in ../../inpage, each function is sent as text and can use only its arguments.

import { knowingControls } from "./controls.js";
import { findingMouseOnly } from "./mouse-only.js";
import { watchingOpened } from "./opened.js";
import { findingOpeners } from "./openers.js";
import { seeing } from "./sight.js";
import { followingFocus } from "./stops.js";

/**
 * @typedef {ReturnType<typeof seeing>} Sight
 * @typedef {ReturnType<typeof knowingControls>} Controls
 * @typedef {ReturnType<typeof findingOpeners>} Openers
 * @typedef {ReturnType<typeof followingFocus>} Stops
 * @typedef {{sight: Sight, openers: Openers, stops: Stops, opened: ReturnType<typeof watchingOpened>,
 *   mouseOnly: ReturnType<typeof findingMouseOnly>}} Explorer
 */

export const exploringScript = `(() => {
  if (window !== top || window.__explore) return;
  const sight = (${seeing})(window.__sightline);
  const controls = (${knowingControls})(window.__sightline, sight);
  const openers = (${findingOpeners})(sight, controls);
  const stops = (${followingFocus})(window.__sightline, sight, controls);
  const opened = (${watchingOpened})(sight, controls, openers);
  const mouseOnly = (${findingMouseOnly})(sight, controls, stops);
  Object.defineProperty(window, "__explore", { value: { sight, openers, stops, opened, mouseOnly } });
})()`;
