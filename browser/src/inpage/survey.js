/** @import { Region, Survey } from "../proof/types.js" */
/** @import { Timers, Watched } from "./index.js" */

/**
 * Takes stock of what a page shows between its header and its footer.
 * @param {Watched} watched
 * @param {Timers} timers
 * @param {ReturnType<typeof import("./regions.js").findingRegions>} regions
 */
export function surveying({ all, roots, describe, isMasked, masked }, timers, { MAIN, nameOf, isShown, share, partOf, dialog }) {
  /** With this much, a page has content, and the rest need not be read. */
  const ENOUGH = { words: 300, elements: 5000 };
  /** In square pixels. A smaller picture is a logo or an icon. */
  const PICTURE = 200 * 150;
  const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
  const CAPTION = "th, label, legend, caption";
  const ITEM = "li, tr, dd, article, [role=listitem], [role=row], [role=treeitem]";
  const ACTION = "a[href], button, input[type=submit], input[type=button], [role=button]";
  const MEDIA = "img, svg, canvas, video, audio, object, embed, progress, meter";
  const ERROR = /(^|[\s_-])(?<!no-)(error|alert-danger|exception)(?!.boundary)([\s_-]|$)/i;
  const MOUNT = /^_*(app|root|next|nuxt|main|content|view|outlet)$/i;
  const TRANSIENT = /toast|modal|portal|dialog|overlay|tooltip|popup|notif|flash|alert|error|status|message|banner|announce/i;
  const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

  /** @param {string} text */
  const countWords = (text) => [...segmenter.segment(text.slice(0, 4000))].filter(({ isWordLike }) => isWordLike).length;
  /** @param {string} text */
  const tidy = (text) => text.replace(/\s+/g, " ").trim();

  /**
   * An alert in another colour than red may be good news.
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   */
  function showsError(element, style) {
    const isRed = (/** @type {string} */ color) => {
      const [red, green, blue] = (color.match(/[\d.]+/g) ?? []).map(Number);
      return red - green > 12 && Math.abs(green - blue) < (red - green) / 3;
    };
    return (element !== document.body && ERROR.test(nameOf(element))) || (element.matches("[role=alert]") && [style.color, style.backgroundColor].some(isRed));
  }

  /** @param {Element} element */
  function childrenOf(element) {
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    const closed = element.localName.includes("-") ? [...roots].find((root) => "host" in root && root.host === element) : undefined;
    return assigned.length ? assigned : [...(element.shadowRoot ?? closed ?? element).childNodes];
  }

  /**
   * Whether it is there to be filled: an application's mount point, a list or a table's body.
   * @param {Element} element
   */
  function awaitsContent(element) {
    if (element.matches("[aria-live], [role=status], [role=alert], [role=log]") || TRANSIENT.test(nameOf(element))) return false;
    return isMount(element) || (element.matches("ul, ol, tbody, div[id], section[id]") && element.clientHeight === 0);
  }

  /** Whether it is where an application puts a whole page. @param {Element} element */
  const isMount = (element) => element.matches(`${MAIN}, app-root, router-view`) || [element.id, ...element.classList].some((name) => MOUNT.test(name));

  /**
   * A stack of blank bars of one colour, where lines of content will be.
   * @param {Element} element
   */
  function isSkeleton(element) {
    const { children, childElementCount } = element;
    const isBar = (/** @type {Element} */ one) => one.localName === "div" && one.childElementCount === 0 && one.clientHeight > 4 && one.clientWidth > one.clientHeight * 3;
    if (childElementCount < 3 || ![...children].every(isBar) || element.textContent?.trim()) return false;
    const [color, ...others] = new Set([...children].map((one) => getComputedStyle(one).backgroundColor));
    const channels = (color.match(/[\d.]+/g) ?? []).map(Number);
    return others.length === 0 && channels[3] !== 0 && Math.max(...channels.slice(0, 3)) - Math.min(...channels.slice(0, 3)) < 32;
  }

  /** @param {Element} root */
  function read(root) {
    /** @type {Region} */
    const found = { words: 0, items: 0, pictures: 0, marks: 0, lines: [], fields: [], actions: [], framed: false, vacancy: null, unmounted: false };
    let [visited, floats] = [0, 0];

    /**
     * @param {Element} element
     * @param {{main: boolean, alert: boolean, code: boolean, kind: "text" | "heading" | "label", line: {text: string}}} around
     */
    function visit(element, around) {
      if (found.words >= ENOUGH.words) return;
      if (++visited === ENOUGH.elements) found.items += ENOUGH.elements;
      const style = getComputedStyle(element);
      const box = element.getBoundingClientRect();
      const forScreenReaders = style.position === "absolute" && ((style.overflow !== "visible" && box.width <= 1) || box.right + scrollX <= 0);
      if (visited >= ENOUGH.elements || forScreenReaders || (style.display !== "contents" && !element.checkVisibility({ opacityProperty: true }))) return;
      const isWithin = around.main && !(element.matches("nav") && /breadcrumb/i.test(`${element.ariaLabel} ${nameOf(element)}`));
      const part = element === root || isWithin ? undefined : partOf(element, style);
      if (part) return void (part === "frame" ? (found.framed = true) : floats++);
      if (masked.has(element)) return void found[box.width * box.height >= PICTURE ? "pictures" : "marks"]++;

      const [area, shown] = [box.width * box.height, style.visibility === "visible"];
      const children = childrenOf(element);
      const isLeaf = children.every((child) => !(child instanceof Element) && !(child instanceof Text && child.data.trim()));
      if (element.matches("iframe")) return;
      if (element.matches(MEDIA) || (isLeaf && style.backgroundImage.includes("url("))) {
        if (shown && area > 0) found[area >= PICTURE ? "pictures" : element.matches("img") && area >= 1600 ? "items" : "marks"]++;
        return;
      }
      if (shown && element.matches(ACTION)) {
        const text = element instanceof HTMLInputElement ? element.value : `${element.textContent}`;
        found.actions.push({ text: tidy(text || `${element.ariaLabel ?? ""}`).slice(0, 80), url: element instanceof HTMLAnchorElement ? element.href : (element.closest("form")?.getAttribute("action") ?? "") });
      }
      if (element.matches("input, select, textarea")) {
        const { type, name } = /** @type {HTMLInputElement} */ (element);
        if (shown && !element.matches(ACTION)) found.fields.push({ type, name: `${name} ${element.id}`, autocomplete: element.getAttribute("autocomplete") ?? "" });
        return;
      }
      const isSplash = isMount(element) && element.childElementCount === 1 && element.querySelector(":scope > :is(svg, img)") !== null && !element.textContent?.trim();
      if ((isLeaf && awaitsContent(element)) || (isSplash && !around.main)) {
        found.vacancy ??= describe(element);
        found.unmounted ||= isMount(element);
      } else if (isLeaf && shown && area > 4 && share(element) < 0.5 && !element.matches("br, hr")) found.marks += Number(style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.backgroundImage !== "none" || style.borderStyle !== "none");
      if (isSkeleton(element)) return void (found.vacancy ??= describe(element));
      if (element.matches("table") && element.querySelector("th") && !element.querySelector("td")) found.vacancy ??= describe(element);

      const within = { ...around };
      within.main ||= element.matches(`${MAIN}, article`);
      within.code ||= element.matches("code, samp, blockquote");
      within.alert ||= showsError(element, style);
      if (element.matches(HEADING)) within.kind = "heading";
      else if (element.matches(`${CAPTION}, button, [role=button]`)) within.kind = "label";
      const isInline = /^(inline|contents)$/.test(style.display) || (element.matches("p > a") && style.display === "inline-block");
      if (element === root || !isInline) within.line = { text: "" };
      const [before, linesBefore] = [found.words, found.lines.length];
      const line = Object.assign(within.line, within.line === around.line ? {} : { kind: within.kind, alert: within.alert, code: within.code });
      for (const child of children) {
        if (child instanceof Element) visit(child, within);
        if (!(child instanceof Text) || !shown) continue;
        if (!line.text.trim() && child.data.trim()) found.lines.push(/** @type {Region["lines"][number]} */ (line));
        line.text += child.data;
        const words = countWords(child.data);
        // A few words that trail off say that something is still to come.
        if (words > 0 && words <= 6 && /(…|\.\.\.)\s*$/.test(child.data) && within.kind !== "label") found.vacancy ??= describe(element);
        else if (within.kind === "text") found.words += words;
      }
      if (found.words > before && element.matches(ITEM)) found.items++;
      if (found.lines.length === linesBefore && element.matches(MAIN)) found.vacancy ??= describe(element);
    }

    // A story in Storybook may well be a menu alone.
    visit(root, { main: root !== document.body || root.matches(".sb-show-main"), alert: false, code: false, kind: "text", line: { text: "" } });
    if (!found.framed && !found.vacancy) found.marks += floats;
    found.lines = found.lines.slice(0, 40).map((line) => ({ ...line, text: tidy(line.text).slice(0, 1000) }));
    return found;
  }

  /** @returns {Survey} */
  return function survey() {
    const cover = dialog();
    return {
      mediaType: document.contentType,
      title: [...masked].some(({ textContent }) => tidy(textContent ?? "").split(" ").some((word) => word.length > 3 && document.title.includes(word))) ? "" : document.title,
      showsPassword: all("input[type=password]:not([autocomplete=new-password])").some((field) => isShown(field) && share(field) > 0),
      alerts: all("[role=alert], .error, .alert-danger")
        .filter((one) => isShown(one) && !isMasked(one) && !one.closest("code, pre") && showsError(one, getComputedStyle(one)))
        .slice(0, 20)
        .flatMap((one) => read(one).lines.filter(({ kind }) => kind !== "label").slice(0, 1)),
      alive: timers.state(0).alive,
      content: read(document.body ?? document.documentElement),
      dialog: cover && !isMasked(cover) ? read(cover) : null,
    };
  };
}
