// A small web site on loopback.
import { createServer } from "node:http";

/** A whole page that has no findings of its own. */
export function page(body, head = "") {
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Test page</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<style>body { margin: 16px; font: 16px/1.5 sans-serif; color: #111; background: #fff }</style>${head}</head>
<body><main><h1>Test page</h1><p>This page exists so that a test has something to look at.</p>${body}</main></body></html>`;
}

/**
 * Serves `routes`, which maps a path to HTML or to a `(request, response)` handler, and may be changed later.
 * Resolves to `{ url, routes, requests, server, close }`. It does not keep the process alive.
 */
export async function site(routes) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers });
    const route = routes[new URL(request.url, "http://site").pathname];
    if (typeof route === "function") return route(request, response);
    response.writeHead(route === undefined ? 404 : 200, { "content-type": "text/html; charset=utf-8" });
    response.end(route ?? page("<p>Not found</p>"));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening).unref());
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, routes, requests, server, close };
}
