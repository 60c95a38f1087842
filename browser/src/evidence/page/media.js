// The page's style rules and media queries, as far as scripts may read them.

import { walked } from "./layout.js";
import { scriptedQueries, shadowOf } from "./watch.js";

/**
 * @param {CSSStyleSheet | CSSGroupingRule | null} group
 * @returns {Generator<CSSRule>}
 */
function* rulesIn(group) {
  let rules;
  try {
    rules = group?.cssRules ?? [];
  } catch {
    return; // A sheet from another origin.
  }
  for (const rule of rules) {
    yield rule;
    if (rule instanceof CSSImportRule) yield* rulesIn(rule.styleSheet);
    else if ("cssRules" in rule) yield* rulesIn(/** @type {CSSGroupingRule} */ (rule));
  }
}

function allSheets() {
  const roots = [document, ...walked.flatMap((element) => shadowOf(element) ?? [])];
  return [...new Set(roots.flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]))];
}

export function allRules() {
  return allSheets().flatMap((sheet) => [...rulesIn(sheet)]);
}

/** Their styles switch at widths that no rule names. */
export function hasContainerQueries() {
  return allRules().some((rule) => rule instanceof CSSContainerRule);
}

export function mediaQueries() {
  const ofRules = allRules().flatMap((rule) =>
    rule instanceof CSSMediaRule || rule instanceof CSSImportRule ? rule.media.mediaText : [],
  );
  return [...new Set([...ofRules, ...allSheets().map((sheet) => sheet.media.mediaText), ...scriptedQueries])];
}
