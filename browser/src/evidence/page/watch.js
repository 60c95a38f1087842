// Notes, from before the page's own scripts run, what cannot be asked for afterwards.

/** Shadow roots by host, the closed ones included. @type {WeakMap<Element, ShadowRoot>} */
const attachedRoots = new WeakMap();

/** The queries that scripts passed to `matchMedia`. @type {Set<string>} */
export const scriptedQueries = new Set();

export function watchPage() {
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attach, host, args) {
      const root = Reflect.apply(attach, host, args);
      attachedRoots.set(host, root);
      return root;
    },
  });
  window.matchMedia = new Proxy(window.matchMedia, {
    apply(match, _, args) {
      scriptedQueries.add(String(args[0]));
      return Reflect.apply(match, window, args);
    },
  });
}

/** @param {Element} element */
export function shadowOf(element) {
  return element.shadowRoot ?? attachedRoots.get(element);
}
