// The accessibility tree, without secrets.

/** @import { Page } from "playwright-core" */
import { ask } from "./bundle.js";

const MAX_TREE_LENGTH = 200_000;

/**
 * @param {Page} page Its layout has just been read.
 * @param {boolean} hasMasks
 */
export async function accessibilityTree(page, hasMasks) {
  if (hasMasks) await ask(page.mainFrame(), "concealMasks", true);
  let tree = await page.locator(":root").ariaSnapshot();
  if (hasMasks) await ask(page.mainFrame(), "concealMasks", false);
  // The same words may be elsewhere too, as in an attribute of what holds the mask.
  for (const secret of (await ask(page.mainFrame(), "secrets")).sort((a, b) => b.length - a.length)) {
    // YAML may have quoted it in either style.
    for (const form of [JSON.stringify(secret).slice(1, -1), secret.replaceAll("'", "''"), secret])
      tree = tree.replaceAll(form, "•••");
  }
  return tree.slice(0, MAX_TREE_LENGTH).replace(/\p{Surrogate}/gu, "");
}
