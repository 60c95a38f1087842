import { teas } from "./data.js";

export const home = () => `<h1>Loose tea, packed to order</h1>
  <p>Every bag holds 100 g. Delivery is free.</p>
  <table><tr><th>Tea</th><th>Price</th></tr>${teas.map(({ name, price }) => `<tr><td>${name}</td><td>€${price}.00</td></tr>`).join("")}</table>
  <p><a href="/cart">Go to your cart</a></p>`;
