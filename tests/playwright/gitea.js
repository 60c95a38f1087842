// The example suite of Gitea, as both hosts run it.
import { PASSWORD, example } from "../support/apps/process.js";
import { secret } from "../support/sightline.js";

export const SHOTS = ["account-menu--desktop", "issue--desktop", "issues--desktop", "issues--phone", "new-issue--desktop", "new-issue-preview--desktop", "settings--desktop", "sign-in--setup"];

/** The example's review of `url`, with `tests` changed, and its Secret. */
export function giteaSuite(url, tests) {
  const [review] = example("playwright/review", url);
  Object.assign(review.spec.capture.tests, tests);
  return [review, secret("gitea-login", { password: PASSWORD })];
}
