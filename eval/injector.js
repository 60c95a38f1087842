// A proxy that adds a defect's CSS to the page whose address has `?defect=NAME`.
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";

/** Resolves to `{ url, stop }`. `styles` maps a defect's name to its CSS, or to whatever `toMarkup` takes. */
export async function injector(target, styles, toMarkup = (css) => `<style>${css}</style>`) {
  const { hostname, port } = new URL(target);
  const server = createServer((request, response) => {
    const css = styles.get(new URL(request.url, target).searchParams.get("defect"));
    const path = css ? request.url.replace(/[?&]defect=[^&]*$/, "") : request.url;
    const headers = { ...request.headers, "accept-encoding": "identity" };
    const upstream = forward({ hostname, port, path, method: request.method, headers }, async (reply) => {
      if (!css) return pipeline(reply, response.writeHead(reply.statusCode, reply.headers), () => {});
      delete reply.headers["content-length"];
      response
        .writeHead(reply.statusCode, reply.headers)
        .end((await text(reply)).replace(/<\/head>|<body\b|$/i, (end) => toMarkup(css) + end));
    });
    request.pipe(upstream).on("error", () => response.destroy());
  });
  server.on("upgrade", (request, socket) => {
    const upstream = connect(Number(port), hostname);
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${request.url} HTTP/1.1\r\n${headers.join("")}\r\n`);
    pipeline(socket, upstream, socket, () => {});
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}
