// The script that runs in every frame before the page's own. Each function in this folder is sent to the browser as
// text, so it can use nothing but its arguments and the page's globals. None needs the page's CSP to be relaxed.

import { swappingText } from "../volatile/swap.js";
import { watchAnswers } from "./answers.js";
import { steerClock } from "./clock.js";
import { watchDocument } from "./document.js";
import { sendNotices } from "./notices.js";
import { covering } from "./overlay.js";
import { steadyParsing } from "./parsing.js";
import { seedRandom } from "./random.js";
import { followRefresh } from "./refresh.js";
import { findingRegions } from "./regions.js";
import { keepingRows } from "./rows.js";
import { scrolling } from "./scroll.js";
import { findingSpinners } from "./spinners.js";
import { stilling } from "./still.js";
import { watchStorage } from "./storage.js";
import { surveying } from "./survey.js";
import { watchTimers } from "./timers.js";

/**
 * @typedef {ReturnType<typeof watchDocument>} Watched
 * @typedef {ReturnType<typeof watchTimers>} Timers
 * @typedef {{timers: Timers, watched: Watched, scroll: ReturnType<typeof scrolling>, still: ReturnType<typeof stilling>,
 *   spinners: ReturnType<typeof findingSpinners>, overlay: ReturnType<typeof covering>, leave: ReturnType<typeof watchStorage>,
 *   survey: ReturnType<typeof surveying>, text: ReturnType<typeof swappingText>}} Helpers
 */

/**
 * @typedef {object} Time
 * @property {number | null} fixedTime
 * @property {boolean} skipsTime Whether Sightline is in charge of the page's timers and of chance. In a flow or a login it is not.
 */

/** @param {Time} time */
export function helperScript(time) {
  return `(() => {
    if (window.__sightline) return;
    (${sendNotices})();
    const time = ${JSON.stringify(time)};
    const timers = (${watchTimers})((${steerClock})(time), (${watchAnswers})(), (${seedRandom})(time), time);
    const watched = (${watchDocument})(timers);
    (${steadyParsing})();
    const rows = (${keepingRows})(watched);
    const [scroll, still, spinners, overlay] = [${[scrolling, stilling, findingSpinners, covering]}].map((make) => make(watched, timers, rows));
    const survey = (${surveying})(watched, timers, (${findingRegions})(watched));
    const text = (${swappingText})(watched);
    const helpers = { timers, watched, scroll, still, spinners, overlay, survey, text, leave: (${watchStorage})() };
    Object.defineProperty(window, "__sightline", { get: () => (watched.followDocument(), helpers) });
    if (time.skipsTime) (${followRefresh})();
  })()`;
}
