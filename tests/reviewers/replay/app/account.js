import { customer } from "./data.js";

export const account = () => `<h1>Your account</h1>
  <p>Name: ${customer.name}</p>
  <p>Email: ${customer.email}</p>
  <p id="password">Password: ${customer.password}</p>
  <p><a href="/account/edit">Change your details</a></p>`;
