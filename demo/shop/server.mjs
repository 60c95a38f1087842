// A small shop to review. SHOP_VARIANT chooses how well it is built:
//   clean     no defects
//   demo      faint notes, a name that is cut off, a table too wide for phones and a lost picture
//   restyled  clean, with a banner and other colours
//   broken    an uncaught exception, no pictures and cards that overflow the window
// Sign in as demo, with the password Brew-4711.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { orders, products } from "./catalogue.mjs";
import * as pages from "./pages.mjs";
import { picture } from "./pictures.mjs";

const variant = process.env.SHOP_VARIANT ?? "demo";
const css = [...new Set(["clean", variant])].map((name) => readFileSync(new URL(`styles/${name}.css`, import.meta.url))).join("");

/** @typedef {[status: number, headers: Record<string, string>, body?: string]} Reply */

/** @type {(type: string, body: string, status?: number) => Reply} */
const send = (type, body, status = 200) => [status, { "content-type": `${type}; charset=utf-8` }, body];

/** @type {(location: string, cookie?: string) => Reply} */
const redirect = (location, cookie) => [303, { location, ...(cookie && { "set-cookie": `${cookie}; Path=/; HttpOnly` }) }];

/** @type {(request: import("node:http").IncomingMessage) => Promise<Reply>} */
async function answer(request) {
  const cookies = new URLSearchParams(request.headers.cookie?.replaceAll("; ", "&"));
  const cart = (cookies.get("cart") ?? "").split(".").flatMap((id) => products.filter((product) => product.id === id));
  const visit = { variant, cart };
  const signedIn = cookies.get("user") === "demo";
  const route = `${request.method === "HEAD" ? "GET" : request.method} ${request.url?.split("?")[0]}`;

  for (const product of products) {
    if (route === `GET /products/${product.id}`) return send("text/html", pages.product(visit, product));
    if (route === `GET /pictures/${product.id}.svg`) return send("image/svg+xml", picture(product));
    if (route === `POST /cart/${product.id}`) return redirect("/cart", `cart=${[...cart, product].map(({ id }) => id).join(".")}`);
  }
  switch (route) {
    case "GET /":
      return send("text/html", pages.home(visit));
    case "GET /cart":
      return send("text/html", pages.cart(visit));
    case "GET /login":
      return send("text/html", pages.login(visit));
    case "POST /login": {
      const form = new URLSearchParams(await text(request));
      const known = form.get("user") === "demo" && form.get("password") === "Brew-4711";
      return known ? redirect("/orders", "user=demo") : send("text/html", pages.login(visit, true));
    }
    case "GET /orders":
      return signedIn ? send("text/html", pages.orderList(visit)) : redirect("/login");
    case "GET /api/orders":
      return signedIn ? send("application/json", JSON.stringify({ items: orders })) : send("text/plain", "Sign in first.", 401);
    case "GET /shop.css":
      return send("text/css", css);
    case "GET /healthz":
      return send("text/plain", "ok");
    default:
      return send("text/html", pages.notFound(visit), 404);
  }
}

createServer((request, response) => {
  answer(request).then(
    ([status, headers, body]) => response.writeHead(status, headers).end(body),
    () => response.destroy(),
  );
}).listen(Number(process.env.PORT ?? 8000), process.env.HOST);

// As a container's first process it would otherwise ignore the signal.
process.on("SIGTERM", () => process.exit());
