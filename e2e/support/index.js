// All that a cluster test needs. e2e/README.md shows how it fits together.
import { ONE_VIEWPORT } from "../../tests/support/sightline.js";

export { ONE_VIEWPORT, capture, configMap, review, secret, workspace } from "../../tests/support/sightline.js";
export * from "./cluster.js";
export * from "./conditions.js";
export * from "./forward.js";
export * from "./namespace.js";
export * from "./release.js";

/** The quickest capture of `url`: its front page at one viewport, with no accessibility audit. */
export const quick = (url, more) => ({ target: { url }, viewports: ONE_VIEWPORT, evidence: ["layout"], ...more });
