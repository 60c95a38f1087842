/** @import { Timers, Watched } from "./index.js" */

/**
 * Brings everything that moves to a state that is the same each time.
 * @param {Watched} watched
 * @param {Timers} timers
 */
export function stilling({ roots, all, quietly }, timers) {
  const rules = `
    input, textarea, [contenteditable] { caret-color: transparent !important }
    [data-sightline-hidden], [data-sightline-hidden] * { visibility: hidden !important; transition: none !important }
    [data-sightline-secret] { -webkit-text-security: disc !important }`;
  /** A sheet serves only the document that it was made for. @type {WeakMap<Document, CSSStyleSheet>} */
  const sheets = new WeakMap();
  /** @type {WeakSet<Element>} */
  const rewound = new WeakSet();

  function adoptSheet() {
    const sheet = sheets.get(document) ?? new CSSStyleSheet();
    if (!sheets.has(document)) sheet.replaceSync(rules);
    sheets.set(document, sheet);
    for (const root of roots) if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  }

  /** Animations that end are taken to their end; the others to their start. */
  function stopAnimations() {
    let stopped = false;
    for (const animation of [...roots].flatMap((root) => root.getAnimations())) {
      const onScroll = !(animation.timeline instanceof DocumentTimeline);
      const reveals = animation.timeline?.constructor.name === "ViewTimeline";
      if (animation.playState === "paused" || (onScroll ? !reveals : animation.playState === "finished")) continue;
      if (reveals) animation.timeline = document.timeline;
      if (animation.playbackRate && animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
      else animation.cancel();
      stopped = true;
    }
    return stopped;
  }

  /** @param {HTMLMediaElement} media */
  function rewind(media) {
    if (!media.paused || (media.currentTime > 0 && !rewound.has(media))) {
      media.pause();
      media.currentTime = 0;
      rewound.add(media);
    }
    const loading = media.readyState < media.HAVE_CURRENT_DATA && media.networkState === media.NETWORK_LOADING;
    return !media.error && (media.seeking || loading);
  }

  return {
    adoptSheet,
    /** Says whether anything was, or still is, on its way to rest. */
    hold() {
      const styled = all("*");
      adoptSheet();
      quietly(() => {
        for (const lazy of all("img[loading=lazy], iframe[loading=lazy]")) lazy.setAttribute("loading", "eager");
      });
      for (const svg of styled) {
        if (!(svg instanceof SVGSVGElement) || !svg.querySelector("animate, animateTransform, animateMotion, set")) continue;
        svg.pauseAnimations();
        svg.setCurrentTime(3600);
      }
      const media = /** @type {HTMLMediaElement[]} */ (all("video, audio")).filter(rewind);
      return stopAnimations() || media.length > 0;
    },
    /** Browsers skip the painting of far-off `content-visibility: auto` content, even for a full-page shot. */
    renderSkipped() {
      const skipped = all("*").filter((element) => getComputedStyle(element).contentVisibility === "auto");
      for (const { style } of skipped) {
        style.setProperty("content-visibility", "visible", "important");
        style.setProperty("contain", "layout style paint");
      }
      return skipped.length > 0;
    },
    /** Lets a frame be drawn and the page's queued work run. */
    async breathe() {
      await timers.frame();
      await timers.idle();
    },
  };
}
