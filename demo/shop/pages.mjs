// The shop's HTML. Nothing that a visitor sends appears in it.
import { orders, products } from "./catalogue.mjs";

/** @typedef {import("./catalogue.mjs").Product} Product */
/** @typedef {{ variant: string, cart: Product[] }} Visit */

/** @type {(visit: Visit, title: string, main: string) => string} */
const page = ({ variant, cart }, title, main) => `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Kettle &amp; Leaf</title>
  <link rel="icon" href="/pictures/teapot.svg">
  <link rel="stylesheet" href="/shop.css">
</head>
<body>
  <header>
    ${variant === "restyled" ? `<p class="banner">Free delivery all week</p>` : ""}
    <div class="bar">
      <a class="brand" href="/">Kettle &amp; Leaf</a>
      <nav aria-label="Main"><a href="/orders">Orders</a><a href="/cart">Cart <span class="cart-count">${cart.length}</span></a></nav>
    </div>
  </header>
  <main>${main}</main>
  <footer><p>Kettle &amp; Leaf is a demonstration. Nothing here is for sale.</p></footer>
  ${variant === "broken" ? `<script>document.querySelector("#recommendations").append("You may also like");</script>` : ""}
</body>
</html>`;

/** @param {Product} product */
const buyButton = ({ id }) => `<form method="post" action="/cart/${id}"><button>Add to cart</button></form>`;

/** @type {(visit: Visit, product: Product) => string} */
function card({ variant }, product) {
  const lost = variant === "broken" || (variant === "demo" && product.id === "mug");
  return `<li class="card">
    <img src="/pictures/${product.id}.${lost ? "png" : "svg"}" alt="A drawing of the ${product.id}" width="400" height="300">
    <h3><a href="/products/${product.id}">${product.name}</a></h3>
    <p class="note">${product.note}</p>
    <div class="buy"><span class="price">€${product.price}</span>${buyButton(product)}</div>
  </li>`;
}

/** @type {(headings: string[], rows: (string | number)[][]) => string} */
const table = (headings, rows) => `<table>
  <thead><tr>${headings.map((heading) => `<th scope="col">${heading}</th>`).join("")}</tr></thead>
  <tbody>${rows.map((row) => `<tr>${row.map((cell) => `<td>${cell}</td>`).join("")}</tr>`).join("")}</tbody>
</table>`;

/** @param {Visit} visit */
export const home = (visit) => page(visit, "Tea and teaware", `
  <section class="hero">
    <div>
      <h1>Slow mornings start here</h1>
      <p>Loose-leaf tea from small gardens, and honest pots to brew it in.</p>
      <a class="button" href="#featured">See the collection</a>
    </div>
    <img src="/pictures/teapot.svg" alt="A green teapot" width="400" height="300">
  </section>
  <section id="featured">
    <h2>This season</h2>
    <ul class="cards">${products.map((product) => card(visit, product)).join("")}</ul>
  </section>
  <section class="brewing">
    <h2>How to brew</h2>
    ${table(["Tea", "Water", "Time"], [["Sencha", "70 °C", "1 minute"], ["Oolong", "90 °C", "3 minutes"], ["Assam", "100 °C", "4 minutes"]])}
  </section>`);

/** @type {(visit: Visit, product: Product) => string} */
export const product = (visit, item) => page(visit, item.name, `
  <section class="hero">
    <div><h1>${item.name}</h1><p>${item.note}</p><p class="price">€${item.price}</p>${buyButton(item)}</div>
    <img src="/pictures/${item.id}.svg" alt="A drawing of the ${item.id}" width="400" height="300">
  </section>`);

/** @param {Visit} visit */
export function cart(visit) {
  const rows = visit.cart.map(({ name, price }) => [name, `€${price}`]);
  const total = visit.cart.reduce((sum, { price }) => sum + price, 0);
  const content = rows.length ? `${table(["Item", "Price"], rows)}<p class="price">Total €${total}</p>` : "<p>It is empty.</p>";
  return page(visit, "Cart", `<h1>Your cart</h1>${content}`);
}

/** @type {(visit: Visit, refused?: boolean) => string} */
export const login = (visit, refused) => page(visit, "Sign in", `
  <form class="login" method="post" action="/login">
    <h1>Sign in</h1>
    ${refused ? `<p role="alert">That name or password is wrong.</p>` : ""}
    <label for="user">Name</label><input id="user" name="user" autocomplete="username">
    <label for="password">Password</label><input id="password" name="password" type="password" autocomplete="current-password">
    <button type="submit">Sign in</button>
  </form>`);

/** @param {Visit} visit */
export function orderList(visit) {
  const rows = orders.map(({ placed, item, status, total }) => [placed, item, status, `€${total}`]);
  return page(visit, "Orders", `<h1 id="orders">Your orders</h1>${table(["Placed", "Item", "Status", "Total"], rows)}`);
}

/** @param {Visit} visit */
export const notFound = (visit) => page(visit, "Not found", `<h1>Nothing is brewing here</h1><a class="button" href="/">Back to the shop</a>`);
