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
  pushed: {
    html: `<nav style="width: 260px; overflow: hidden; white-space: nowrap"><a href="/a">Catalogue</a> <a href="/b">Offers</a> <a href="/c">Sign in</a></nav>`,
    then: `<nav style="width: 260px; overflow: hidden; white-space: nowrap"><a href="/a">Catalogue</a> <a href="/b">Offers</a> <a href="/d" style="display: inline-block; width: 118px">Gift cards</a> <a href="/c">Sign in</a></nav>`,
    rule: /^(regression\/hidden|clipped-text)$/,
    severity: "high",
    says: /'Sign in'/,
  },
  unscrolled: {
    html: `<div style="height: 80px; overflow: auto">${["Orders", "Returns", "Invoices", "Billing"].map((name) => `<a href="/${name}" style="display: block; height: 40px">${name}</a>`).join("")}</div>`,
    css: "div { overflow: hidden !important }",
    rule: /^regression\/hidden$/,
    severity: "high",
    says: /'Invoices' and link 'Billing' can no longer be seen/,
  },
  cut: {
    html: `<div class="card" style="overflow: hidden; white-space: nowrap; width: 300px">Free returns within thirty days</div>`,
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
  shortened: {
    html: `<p style="white-space: nowrap; overflow: hidden; text-overflow: ellipsis">Cast iron teapot</p>`,
    css: "p { width: 70px }",
    rule: /^regression\/cut$/,
    severity: "medium",
    says: /fitted, and is now shortened$/,
  },
  sunk: {
    html: `<div style="position: relative; height: 70px"><div role="menu" class="card" style="position: absolute; z-index: 2; width: 200px; background: white">Rename</div><div style="position: absolute; z-index: 1; left: 160px; top: 20px; width: 120px; height: 50px; background: teal"></div></div>`,
    css: ".card { z-index: 0 !important }",
    rule: /^regression\/overlap$/,
    severity: "medium",
    says: /now lies under/,
  },
  arrow: {
    html: `<button class="more">More</button><style>.more::after { content: " ▼" }</style>`,
    css: ".more::after { content: none }",
    rule: /^regression\/icon$/,
    severity: "medium",
    says: /^The icon or mark of button 'More' has vanished$/,
  },
  uneven: {
    html: `<div class="row" style="align-items: stretch"><div class="card">Tea</div><div class="card">Pots<br>Cups<br>Trays</div></div>`,
    css: ".row { align-items: start !important }",
    rule: /^regression\/shape$/,
    severity: "medium",
    says: /is no longer as tall as/,
  },
  knob: {
    html: `<div style="position: relative; width: 48px; height: 28px; background: #1a56db"><i style="position: absolute; top: 6px; left: 6px; width: 16px; height: 16px; background: white"></i></div>`,
    css: "i { top: 8px !important }",
    rule: /^regression\/alignment$/,
    severity: "low",
    says: /is no longer centred on/,
  },
  moved: {
    html: `<div class="row" style="justify-content: end"><button>Done</button></div>`,
    css: ".row { justify-content: start !important }",
    rule: /^regression\/alignment$/,
    severity: "low",
    says: /^Button 'Done' is no longer at the end of its line$/,
  },
  nested: {
    html: `<ul><li>Green tea<ul><li>Sencha</li></ul></li></ul>`,
    css: "ul ul { padding: 0 }",
    rule: /^regression\/spacing$/,
    severity: "medium",
    says: /has lost its indent/,
  },
  code: {
    html: `<p>Then call <code>brew</code></p>`,
    css: "code { font: inherit }",
    rule: /^regression\/look$/,
    severity: "medium",
    says: /has lost its fixed-width font$/,
  },
  bullets: {
    html: `<nav><ul style="list-style: none"><li><button>Orders</button></li></ul></nav>`,
    css: "ul { list-style: disc !important }",
    rule: /^regression\/look$/,
    severity: "medium",
    says: /now has a bullet or a number$/,
  },
  odd: {
    html: `<div class="row"><span>Green</span><span>Black</span><span class="last">White</span></div>`,
    css: ".last { color: #166534 }",
    rule: /^regression\/look$/,
    severity: "low",
    says: /^Text 'White' no longer has the colour of the others like it$/,
  },
  faded: {
    html: `<div style="width: 200px; height: 8px; background: #1a56db"></div>`,
    css: "div { background: #fcfcfc !important }",
    rule: /^regression\/colour$/,
    severity: "medium",
    says: /has faded into its background$/,
  },
  open: {
    html: `<div class="card">Your address</div>`,
    css: ".card { border-top: 0 }",
    rule: /^regression\/border$/,
    severity: "medium",
    says: /has lost the top of its outline$/,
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
  denser: { html: `<div class="card"><h2>Cup</h2><p>Holds a little.</p></div>`, css: ".card { padding: 6px } h2, p { margin: 8px 0 }" },
  shadowed: { html: `<div class="card">Your basket</div>`, css: ".card { border: 0; box-shadow: 0 1px 4px #0006 }" },
  realigned: { html: `<div style="text-align: center"><h2>No orders</h2><p>They will show here.</p></div>`, css: "div { text-align: left !important }" },
  marked: {
    html: `<div class="row"><span class="tag">Tea</span><span class="tag">Pots</span><span class="tag">Sale</span></div>`,
    then: `<div class="row"><span class="tag">Tea</span><span class="tag">Pots</span><span class="tag hot">Sale</span></div>`,
    css: ".hot { color: #b91c1c }",
  },
  advert: { html: `<p>News</p><p class="advert">Buy more tea</p>` },
};
