import { cart, teas } from "./data.js";

const rows = cart.map(({ name, count }) => ({ name, count, price: teas.find((tea) => tea.name === name).price }));

function total() {
  let sum = 0;
  for (let at = 1; at < rows.length; at++) sum += rows[at].count * rows[at].price;
  return sum;
}

const row = ({ name, count, price }) => `<tr><td>${name}</td><td>€${price}.00</td><td>${count}</td><td>€${count * price}.00</td></tr>`;

export const cartPage = () => `<h1>Your cart</h1>
  <table><tr><th>Tea</th><th>Price</th><th>Bags</th><th>Sum</th></tr>${rows.map(row).join("")}</table>
  <p id="total">Total: €${total()}.00</p>
  <form action="/pay"><button>Pay now</button></form>`;
