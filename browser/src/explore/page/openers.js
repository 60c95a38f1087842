/** @import { Controls, Sight } from "./index.js" */

/**
 * @typedef {"menu" | "tab" | "disclosure" | "dialog" | "guess"} Kind
 * @typedef {object} Found
 * @property {Kind} kind
 * @property {boolean} declared Whether its markup says that it opens something.
 * @property {string} look What it shares with the others of its kind.
 * @property {number} place Which of those it is.
 * @property {string} label
 * @property {string} alias What its markup calls it or its icon, for when it has no label.
 * @property {string} link
 * @property {number} x
 * @property {boolean} hamburger Whether it seems to open the site's navigation.
 * @property {number} promise For a guess, how many signs there are that it opens something.
 */

/**
 * Finds what opens a menu, a tab, a disclosure or a dialog.
 * @param {Sight} sight
 * @param {Controls} controls
 */
export function findingOpeners(sight, controls) {
  const HAMBURGER = /burger|nav(bar|igation)?\W*(toggle|button|btn)|(toggle|open|show|main|mobile)\W*(the )?(menu|nav|side)|(menu|side\W?bar)\W*toggle|drawer|(^|\W)bars|[☰≡]|^menu /i;
  const OPENS = /menu|drop|more|modal|dialog|pop(up|over)|option|setting|filter|[⋮⋯…▾▼]/i;
  /** A box that is larger than this is a region that holds a menu, and not its button. */
  const [MAX_BUTTON_WIDTH, MAX_BUTTON_HEIGHT] = [320, 100];
  /** @type {Element | undefined} */
  let chosen;

  /**
   * What its ARIA, its HTML or a framework's `data-toggle` says that it opens.
   * @param {Element} element
   * @returns {Kind | undefined}
   */
  function declaredKind(element) {
    const toggles = [...element.attributes].filter(({ name }) => /^(data|uk)-([\w-]+-)?(toggle|modal|dialog|dropdown)(-(target|trigger|show|open))?$/.test(name));
    const said = toggles.map(({ name, value }) => `${name} ${/^\w+$/.test(value) ? value : ""}`).join(" ");
    const [popup, command] = [element.ariaHasPopup ?? "false", element.getAttribute("command") ?? ""];
    if (element.role === "tab" || / (tab|pill|list)\b/.test(said)) return "tab";
    if (popup === "dialog" || command === "show-modal" || /modal|dialog|offcanvas/.test(said)) return "dialog";
    if (popup !== "false" || /^(toggle|show)-popover$/.test(command) || element.matches("[popovertarget]:not([popovertargetaction=hide])") || /dropdown|popover/.test(said)) return "menu";
    return element.matches("details > summary, [aria-expanded]") || / collapse/.test(said) ? "disclosure" : undefined;
  }

  /** @param {Element} element */
  const isOpen = (element) => element.matches("[aria-expanded=true], [aria-selected=true], details[open] > summary") || (declaredKind(element) === "tab" && element.matches(".active, .active > *"));

  /**
   * Whether a list of choices waits, out of sight, to float beside it.
   * @param {Element} element
   * @param {Set<Element>} inSight
   */
  function holdsMenu(element, inSight) {
    const isMenu = (/** @type {Element} */ child) => !inSight.has(child) && getComputedStyle(child).position === "absolute" && child.querySelectorAll("a, button, li, [role^=menuitem]").length > 1;
    const { width, height } = element.getBoundingClientRect();
    return height <= MAX_BUTTON_HEIGHT && (width <= MAX_BUTTON_WIDTH || element.matches("li")) && [...element.children].some(isMenu);
  }

  /**
   * Whether it does something by script or by a hidden checkbox, and is not part of filling in a form.
   * @param {Element} element
   * @param {Set<Element>} inSight
   */
  function mayOpen(element, inSight) {
    if (element instanceof HTMLLabelElement) return element.control?.matches("[type=checkbox]:not(form *)") === true && !inSight.has(element.control);
    const submits = Reflect.get(element, "form") && Reflect.get(element, "type") !== "button";
    if (submits || controls.linkOf(element) || element.matches("[aria-pressed], [aria-checked], [download], a[href*=':']:not([href^=javascript])")) return false;
    return element.matches("button, input[type=button], [role=button], a[href='#'], a[href^=javascript]") || (controls.isClickable(element) && !element.matches("input, select"));
  }

  /** The opener and the first few things that show in it. @param {Element} element */
  const partsOf = (element) => [element, ...[...element.querySelectorAll("*")].slice(0, 4).filter(sight.isRendered)];
  /** @param {Element} element */
  const hintsOf = (element) => [controls.labelOf(element), controls.textOf(element), ...partsOf(element).flatMap((one) => ["id", "class", "for"].map((name) => one.getAttribute(name)))].join(" ");

  /** @param {Element} element */
  function aliasOf(element) {
    const names = partsOf(element).reverse().flatMap((one) => [[...one.classList].at(-1), one.id]);
    // Tools make up names with digits, capitals and underscores in them, and make up others in the next build.
    return names.find((name) => /^[a-z]+(-[a-z]+)+$/.test(name ?? "")) ?? "";
  }

  function find() {
    const inSight = new Set(sight.inSight());
    /** @type {Map<Element, {kind: Kind, declared: boolean}>} */
    const found = new Map();
    /** What is, or holds, an opener that was found on better evidence. @type {Set<Element>} */
    const taken = new Set();
    /** @type {(kindOf: (element: Element) => Kind | false | undefined, declared: boolean) => void} */
    const gather = (kindOf, declared) => {
      // The innermost first.
      for (const element of [...inSight].reverse()) {
        const kind = !taken.has(element) && !element.matches("input:not([type=button]), textarea, select") && kindOf(element);
        const around = kind ? sight.lineage(element) : [];
        if (!kind || around.some((one) => found.has(one) && !isOpen(one))) continue;
        found.set(element, { kind, declared });
        for (const one of around) taken.add(one);
      }
    };
    gather(declaredKind, true);
    gather((element) => holdsMenu(element, inSight) && "menu", false);
    gather((element) => mayOpen(element, inSight) && "guess", false);

    /** @type {Map<string, number>} */
    const counts = new Map();
    return [...inSight].flatMap((element) => {
      const [opener, { x, width }] = [found.get(element), element.getBoundingClientRect()];
      if (!opener || isOpen(element) || x + width / 2 < 0 || x + width / 2 > innerWidth || controls.isDisabled(element) || !sight.isWanted(element)) return [];
      const region = sight.lineage(element).find((one) => one.matches("header, nav, main, aside, footer"))?.localName;
      // Nothing but their words and icons tells one plain button from another.
      const words = opener.kind === "guess" ? `${controls.labelOf(element)} ${aliasOf(element)}`.replace(/\d+/g, "") : HAMBURGER.test(hintsOf(element));
      const look = [opener.kind, controls.lookOf(element), region, element.ariaHasPopup, words].join(" ");
      counts.set(look, (counts.get(look) ?? 0) + 1);
      return [{ element, ...opener, look, place: counts.get(look) ?? 0, x: x + width / 2 }];
    });
  }

  return {
    chosen: () => chosen,

    /** @returns {Found[]} */
    list: () =>
      find().map(({ element, ...found }) => {
        const label = controls.labelOf(element);
        const hints = hintsOf(element);
        const [hamburger, isIcon] = [HAMBURGER.test(hints), !/\p{L}/u.test(controls.textOf(element))];
        // An icon in a cell or a heading goes by the words beside it.
        const cell = label ? undefined : sight.lineage(element).slice(1, 3).find((one) => one.matches("th, td, label, h1, h2, h3, h4"));
        const beside = cell ? controls.textOf(cell).replace(/\s+/g, " ").replace(/^[^\p{L}\d]+|[^\p{L}\d]+$/gu, "") : "";
        const promise = Number(hamburger) * 4 + Number(OPENS.test(hints)) * 2 + Number(isIcon);
        return { ...found, hamburger, promise, alias: aliasOf(element), link: controls.linkOf(element), label: label || (hamburger ? "Navigation" : beside) };
      }),

    /**
     * Chooses an opener, and scrolls it to where there is room below it.
     * @param {string} look
     * @param {number} place
     */
    bringIntoView(look, place) {
      const element = (chosen = find().find((one) => one.look === look && one.place === place)?.element);
      if (!element) return undefined;
      const start = element.getBoundingClientRect().top;
      for (const around of sight.lineage(element)) {
        const { overflowY, position } = getComputedStyle(around);
        const isRoot = around === document.documentElement;
        const { top, height } = isRoot ? { top: 0, height: innerHeight } : around.getBoundingClientRect();
        const down = element.getBoundingClientRect().top - top;
        const scroller = isRoot ? document.scrollingElement : /auto|scroll/.test(overflowY) ? around : null;
        if (down < 0 || down > height / 2) scroller?.scrollBy({ top: Math.round(down - height / 4), behavior: "instant" });
        if (position === "fixed") break;
      }
      return { scrolled: element.getBoundingClientRect().top !== start };
    },

    /** A point at which a click lands on the chosen opener, and if possible on no link in it. */
    aim() {
      if (!chosen?.isConnected) return undefined;
      const [opener, box] = [chosen, chosen.getClientRects()[0] ?? chosen.getBoundingClientRect()];
      const points = [0.5, 0.9, 0.1].flatMap((share) => {
        const [x, y] = [box.x + box.width * share, box.y + Math.min(box.height, MAX_BUTTON_HEIGHT) / 2];
        const hit = /** @type {Document} */ (opener.getRootNode()).elementFromPoint(x, y);
        return hit && sight.lineage(hit).includes(opener) ? [{ x, y, isLink: controls.linkOf(hit) !== "" }] : [];
      });
      return points.find(({ isLink }) => !isLink) ?? points[0];
    },
  };
}
