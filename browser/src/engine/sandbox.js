// Chromium's sandbox, which keeps a page that breaks its renderer away from the files and Secrets around it.

import { Failure } from "../failure.js";

/** Chromium refuses its sandbox to root. Elsewhere it needs user namespaces, which most containers forbid. */
let canStart = process.getuid?.() !== 0;

/**
 * Starts the browser with its sandbox wherever that can start. SIGHTLINE_SANDBOX may be `require` or `off`.
 * @template Browser
 * @param {(sandbox: boolean) => Promise<Browser>} launch
 */
export async function sandboxed(launch) {
  const wish = process.env.SIGHTLINE_SANDBOX ?? "";
  if (!["", "require", "off"].includes(wish)) throw new Failure("InvalidInput", "SIGHTLINE_SANDBOX must be require or off");
  if (canStart && wish !== "off") {
    try {
      return await launch(true);
    } catch {
      canStart = false;
    }
  }
  if (wish !== "require") return launch(false);
  throw new Failure("BrowserFailed", "Chromium did not start with its sandbox, which SIGHTLINE_SANDBOX requires. Run it as a user other than root, and allow user namespaces.");
}
