// What an element is called and what a user can do with it.

const KEPT_ATTRIBUTES = new Set(
  "id class role type name alt title for contenteditable data-testid data-sightline-live aria-label aria-hidden aria-modal aria-expanded aria-current aria-selected aria-pressed aria-roledescription".split(
    " ",
  ),
);
const CONTROLS =
  "a[href],button,input,select,textarea,summary,[role=button],[role=link],[role=checkbox],[role=radio],[role=switch],[role=tab],[role=menuitem],[role=combobox]";
const DISABLED = ":disabled,[aria-disabled=true],[inert]";

/** @param {Element} element */
export function readSemantics(element) {
  /** @type {Record<string, string> | undefined} */
  let attributes;
  for (const name of element.getAttributeNames()) {
    if (KEPT_ATTRIBUTES.has(name)) (attributes ??= {})[name] = shorten(element.getAttribute(name) ?? "", 300);
  }
  // What the spec's `hide` takes out of sight is no fault of the page.
  if (element.hasAttribute("data-sightline-hidden")) (attributes ??= {})["data-sightline-hidden"] = "true";
  if (element.matches(":placeholder-shown"))
    (attributes ??= {}).placeholder = shorten(element.getAttribute("placeholder") ?? "", 300);
  return {
    attributes,
    control: element.matches(CONTROLS) || undefined,
    disabled: element.matches(DISABLED) || labelsDisabledControl(element) || undefined,
    top_layer: element.matches(":modal,:popover-open") || undefined,
  };
}

/** @param {Element} element */
function labelsDisabledControl(element) {
  if (element instanceof HTMLLabelElement && element.control?.matches(DISABLED)) return true;
  const id = element.getAttribute("id");
  if (!id || !/^(label|span|div|p)$/.test(element.localName) || element.childElementCount > 2) return false;
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  return Boolean(root.querySelector(`[aria-labelledby~="${CSS.escape(id)}"]`)?.matches(DISABLED));
}

/**
 * Half of a surrogate pair is not valid JSON text to most readers, so none is left at the cut or elsewhere.
 * @param {string} text
 * @param {number} limit
 */
export function shorten(text, limit) {
  return text.slice(0, limit).replace(/\p{Surrogate}/gu, "");
}
