/**
 * An observer that is told of half-parsed markup sees as much as had arrived by then, which differs from load to load.
 * So it is told as if the document had come in one piece: before each script, and at the end.
 */
export function steadyParsing() {
  /** @type {Map<MutationObserver, {records: MutationRecord[], tell: () => void}>} */
  const held = new Map();
  /** @param {MutationObserver} observer */
  function release(observer) {
    const records = held.get(observer)?.records ?? [];
    held.delete(observer);
    return records;
  }
  /** @param {MutationRecord} record */
  const isMarkup = ({ type, target, addedNodes }) =>
    type === "childList" && target.isConnected && ![...addedNodes].some((node) => node instanceof HTMLScriptElement);

  window.MutationObserver = class extends MutationObserver {
    /** @param {MutationCallback} callback */
    constructor(callback) {
      super((fresh, observer) => {
        const records = release(observer).concat(fresh);
        const tell = () => callback.call(observer, records, observer);
        if (document.readyState === "loading" && !document.currentScript && fresh.every(isMarkup)) held.set(observer, { records, tell });
        else tell();
      });
    }

    disconnect() {
      release(this);
      super.disconnect();
    }

    takeRecords() {
      return release(this).concat(super.takeRecords());
    }
  };
  const tellAll = () => {
    for (const [observer, { tell }] of held) queueMicrotask(() => held.delete(observer) && tell());
  };
  // On the window, which may outlive this document.
  addEventListener("readystatechange", tellAll, true);
}
