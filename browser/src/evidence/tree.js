// The accessibility tree, without secrets.

/** @import { Page } from "playwright-core" */
import { ask } from "./bundle.js";

const MAX_TREE_LENGTH = 200_000;

/** @param {Page} page Its layout has just been read. */
export async function accessibilityTree(page) {
  let tree = await page.locator(":root").ariaSnapshot();
  for (const secret of (await ask(page.mainFrame(), "secrets")).sort((a, b) => b.length - a.length)) {
    // YAML may have quoted it in either style.
    for (const form of [JSON.stringify(secret).slice(1, -1), secret.replaceAll("'", "''"), secret])
      tree = tree.replaceAll(form, "•••");
  }
  return tree.slice(0, MAX_TREE_LENGTH).replace(/\p{Surrogate}/gu, "");
}
