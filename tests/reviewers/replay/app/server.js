import { createServer } from "node:http";
import { account } from "./account.js";
import { cartPage } from "./cart.js";
import { home } from "./home.js";

const routes = {
  "/": home,
  "/cart": cartPage,
  "/account": account,
  "/account/edit": () => "<h1>Change your details</h1>",
  "/pay": () => "<h1>Payment</h1>",
};

const layout = (main) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>Leaf & Kettle</title><link rel="icon" href="data:,">
  <style>
    body { margin: 0; font: 16px/1.5 sans-serif; color: #1c2520 } header, main, footer { padding: 12px 32px } header { background: #e9f1ea }
    a { color: #17512e } nav a { margin-left: 20px } th, td { padding: 6px 40px 6px 0; text-align: left } #total { font-weight: bold }
    button { padding: 10px 20px; font: inherit; color: #fff; background: #17512e; border: 0 } footer { margin-top: 160px }
  </style>
  <header><nav><b>Leaf & Kettle</b> <a href="/">Teas</a> <a href="/cart">Cart</a> <a href="/account">Account</a></nav></header>
  <main>${main}</main>
  <footer>Prices as of ${new Date().toISOString().slice(0, 19).replace("T", " ")} UTC</footer>`;

createServer((request, response) => {
  const route = routes[request.url.split("?")[0]];
  response.writeHead(route ? 200 : 404, { "content-type": "text/html" }).end(layout(route?.() ?? "<h1>Not found</h1>"));
}).listen(process.env.PORT, "127.0.0.1");
