// What is in the page but not drawn, so that a comparison can tell it from what was removed.

import { shorten } from "./semantics.js";

/** What is never drawn, and what its markup declares to be put away. */
const MEANT =
  "head,script,style,link,meta,template,noscript,source,datalist,dialog,sightline-mask,[type=hidden],[hidden],[inert],[popover],[aria-hidden=true]";
/** A filtered list may hide thousands of rows. */
const MAX_CHILDREN = 30;

/**
 * @param {import('../types.js').Element} parent
 * @param {Element} child One with `display: none`.
 */
export function noteUndisplayed(parent, child) {
  if (child.matches(MEANT) || (parent.undisplayed?.length ?? 0) >= MAX_CHILDREN) return;
  const name = [`${child.localName}#${child.getAttribute("id") ?? ""}`, ...child.classList].join(".");
  (parent.undisplayed ??= []).push(shorten(name, 300));
}
