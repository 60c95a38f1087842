// Parts of a page, each with a change to it. `css` is added, and `then` takes the place of the markup.

const PHOTO = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVR4nGP4z8DAwPAfAAcAAf9+CLHQAAAAAElFTkSuQmCC";
const ICON = `<svg width="16" height="16" aria-hidden="true"><circle cx="8" cy="8" r="6" fill="currentColor"/></svg>`;
const field = (/** @type {string} */ name) => `<label>${name} <input size="12"></label>`;

export const STYLE = `section { margin: 24px 0 } .row { display: flex; gap: 12px; align-items: center } a { color: #1a56db }
  button { font: inherit; padding: 6px 14px; border: 0; border-radius: 4px; background: #1a56db; color: white }
  input { font: inherit; padding: 5px; border: 1px solid #767676 } .card { border: 1px solid #767676; padding: 12px }`;

/** @typedef {{ html: string, css?: string, then?: string }} Change */

/** Each is one finding. Where the inspector sees the defect too, that may be the inspector's.
 * @type {Record<string, Change & { rule: RegExp, severity: string, says?: RegExp }>} */
export const WORSE = {
  undisplayed: {
    html: `<p>Your basket is ready.</p><button class="pay">Pay</button>`,
    css: ".pay { display: none }",
    rule: /^regression\/hidden$/,
    severity: "high",
    says: /^Button 'Pay' can no longer be seen: it is still in the page, with `display: none`$/,
  },
  invisible: {
    html: `<p>Delivery takes <b>two days</b></p>`,
    css: "b { visibility: hidden }",
    rule: /^regression\/hidden$/,
    severity: "high",
    says: /^Text 'two days' can no longer be seen/,
  },
  transparent: {
    html: `<div>${field("City")} ${field("Street")}</div>`,
    css: "div { opacity: 0 }",
    rule: /^regression\/hidden$/,
    severity: "high",
    says: /^Field 'City' and field 'Street' can no longer be seen: they are fully transparent$/,
  },
  cut: {
    html: `<div class="card" style="overflow: hidden; white-space: nowrap; padding: 0; width: 300px">Free returns within thirty days</div>`,
    css: ".card { width: 180px !important }",
    rule: /^(regression\/cut|clipped-text)$/,
    severity: "medium",
  },
  icon: {
    html: `<p><span>${ICON}</span> Saved to your list</p>`,
    css: "span { color: white }",
    rule: /^(regression\/icon|contrast)$/,
    severity: "medium",
  },
  huge: {
    html: `<p>${ICON} Gift wrap</p>`,
    css: "svg { width: 160px; height: 160px }",
    rule: /^regression\/shape$/,
    severity: "medium",
    says: /is now several times its size$/,
  },
  distorted: {
    html: `<img alt="Teapot" src="${PHOTO}" width="120" height="60">`,
    css: "img { height: 120px }",
    rule: /^(regression\/shape|distorted)$/,
    severity: "medium",
  },
  wrapped: {
    html: `<div class="row"><button>Save changes</button><span>Draft</span></div>`,
    css: "button { width: 96px }",
    rule: /^regression\/wrapping$/,
    severity: "medium",
    says: /^Button 'Save changes' now wraps$/,
  },
  askew: {
    html: `<div class="row"><span>Page</span><b>1 of 9</b><button>Next</button></div>`,
    css: "b { margin-top: -16px }",
    rule: /^(regression\/alignment|misaligned)$/,
    severity: "medium",
  },
  touching: {
    html: `<div class="row"><span>Subtotal</span><b>12.00</b></div>`,
    css: ".row { gap: 0 }",
    rule: /^(regression\/spacing|cramped)$/,
    severity: "medium",
  },
  link: {
    html: `<div><a href="/terms" style="text-decoration: none">Terms of sale</a></div>`,
    css: "a { color: inherit }",
    rule: /^(regression\/look|lost-style)$/,
    severity: "medium",
  },
  bare: {
    html: `<button>Subscribe</button>`,
    css: "button { background: none; color: inherit }",
    rule: /^regression\/look$/,
    severity: "medium",
    says: /^Button 'Subscribe' no longer looks like a control/,
  },
};

/** @type {Record<string, Change>} */
export const MEANT = {
  removed: { html: `<p>Thank you.</p><button>Share</button>`, then: `<p>Thank you.</p>` },
  declared: { html: `<p>Order placed.</p><p>Saving</p>`, then: `<p>Order placed.</p><p hidden>Saving</p>` },
  theme: { html: `<button>Buy</button> <a href="/help">Help</a>`, css: "button { background: #166534 } a { color: #166534 }" },
  longer: {
    html: `<div class="row" style="width: 220px"><span>Owner</span><b>Kim</b></div>`,
    then: `<div class="row" style="width: 220px"><span>Owner</span><b>The department of returns and repairs</b></div>`,
  },
  stacked: { html: `<div class="row"><span>Size</span><button>Small</button><button>Large</button></div>`, css: ".row { flex-direction: column; align-items: start }" },
  wide: { html: `<button>Continue</button>`, css: "button { width: 100% }" },
  roomier: { html: `<div class="card"><h2>Teapot</h2><p>Holds a litre.</p></div>`, css: ".card { padding: 28px; font-size: 18px; border-radius: 12px }" },
  menu: {
    html: `<nav class="row"><a href="/a">Shop</a><a href="/b">About</a></nav>`,
    then: `<nav class="row"><a href="/a">Shop</a><a href="/b">About</a><button>Menu</button></nav>`,
    css: "a { display: none }",
  },
  tab: {
    html: `<div class="row"><button>One</button><button class="off">Two</button></div><style>.off { background: none; color: inherit }</style>`,
    then: `<div class="row"><button class="off">One</button><button>Two</button></div><style>.off { background: none; color: inherit }</style>`,
  },
  scrolled: { html: `<div tabindex="0" style="overflow: auto; height: 120px"><p>First</p><p>Second</p></div>`, css: "div { height: 50px !important }" },
  ellipsis: { html: `<p style="width: 160px">A long name of a product that wraps</p>`, css: "p { white-space: nowrap; overflow: hidden; text-overflow: ellipsis }" },
  advert: { html: `<p>News</p><p class="advert">Buy more tea</p>` },
};
