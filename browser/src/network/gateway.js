// A proxy on loopback, one for each role that needs it. It adds the role's headers, enforces `allowedHosts`, trusts a
// private CA and leads to an egress proxy. Playwright's own headers follow redirects to other origins, and its routes
// miss redirects, sockets and workers; a proxy sees every hop of every request, in every browser. A tab with a guard or
// stubs has one to itself.

/** @import { AddressInfo } from "node:net" */
/** @import { Duplex } from "node:stream" */
/** @import { Guard } from "../explore/guard.js" */
/** @import { Plan, Role } from "../protocol.js" */
/** @import { Stubs } from "./stubs.js" */
import { once } from "node:events";
import http from "node:http";
import { pipeline } from "node:stream";
import tls from "node:tls";
import { selfSigned } from "./certificate.js";
import { isBlocked, portOf } from "./patterns.js";
import * as out from "./upstream.js";

const TLS_HANDSHAKE = 0x16;
const ignore = () => {};

export class Gateway {
  /**
   * Why each origin last failed. The browser sees only that the connection closed.
   * @type {Map<string, string>}
   */
  #errors = new Map();
  /**
   * Where each opened tunnel leads.
   * @type {WeakMap<Duplex, string>}
   */
  #origins = new WeakMap();
  #server = http.createServer({ maxHeaderSize: 2 ** 18, requestTimeout: 0, keepAliveTimeout: 0 });
  /** @type {tls.SecureContext | undefined} */
  #identity;

  /**
   * @param {Plan} plan
   * @param {Role} role
   * @param {{guard?: Guard, stubs?: Stubs}} [own] What the guard does not admit is left unanswered.
   */
  constructor(plan, role, { guard, stubs } = {}) {
    this.guard = guard;
    this.stubs = stubs;
    this.plan = plan;
    this.role = role;
    this.target = new URL(plan.target);
    this.addsHeaders = role.basicAuth !== null || Object.keys(role.headers).length > 0;
    this.#server.on("request", (request, response) => this.#answer(request, response));
    this.#server.on("upgrade", (request, socket, head) => this.#upgrade(request, socket, head));
    this.#server.on("connect", (request, socket) => this.#tunnel(request.url ?? "", socket));
  }

  /** Starts the gateway if the role needs one, and gives the options that send a browser context through it. */
  async open() {
    // When the gateway reads TLS traffic, it verifies certificates in the browser's place.
    if (this.guard || this.stubs || this.plan.privateCa || this.plan.certificateName || (this.addsHeaders && this.target.protocol === "https:")) {
      this.#identity = tls.createSecureContext(await selfSigned());
    }
    if (!this.addsHeaders && !this.#identity && !this.plan.allowedHosts && !out.hasProxy()) return {};
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {AddressInfo} */ (this.#server.address());
    return { proxy: { server: `http://127.0.0.1:${port}` }, ignoreHTTPSErrors: this.#identity !== undefined };
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  /** @param {string} address */
  errorFor(address) {
    return URL.canParse(address) ? this.#errors.get(hostAndPort(new URL(address))) : undefined;
  }

  /**
   * @param {string} authority
   * @param {Duplex} socket
   */
  #tunnel(authority, socket) {
    socket.on("error", ignore);
    const origin = `http://${authority}`;
    if (!URL.canParse(origin) || isBlocked(this.plan, origin)) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.once("data", (/** @type {Buffer} */ first) => {
      socket.pause().unshift(first);
      const secure = first[0] === TLS_HANDSHAKE;
      if (secure && !this.#identity) return this.#splice(socket, new URL(origin), out.connect(new URL(origin), true));
      const inner = secure ? new tls.TLSSocket(socket, { isServer: true, secureContext: this.#identity }) : socket;
      this.#origins.set(inner, secure ? `https://${authority}` : origin);
      this.#server.emit("connection", inner);
      if (!secure) socket.resume();
    });
  }

  /**
   * Where a request is going and with which headers, unless it may not go there.
   * @param {http.IncomingMessage} request
   */
  #route(request) {
    const address = (this.#origins.get(request.socket) ?? "") + request.url;
    if (!/^https?:/.test(address) || !URL.canParse(address) || isBlocked(this.plan, address)) return undefined;
    const url = new URL(address);
    const headers = { ...request.headers };
    delete headers["proxy-connection"];
    if (url.origin === this.target.origin) {
      if (this.role.basicAuth) headers.authorization ??= `Basic ${this.role.basicAuth}`;
      for (const [name, value] of Object.entries(this.role.headers)) headers[name.toLowerCase()] = value;
    }
    return { url, headers, path: address.replace(/^\w+:\/\/[^/]*/, "") };
  }

  /**
   * @param {http.IncomingMessage} request
   * @param {http.ServerResponse} response
   */
  #answer(request, response) {
    const route = this.#route(request);
    if (!route) return request.socket.destroy();
    /** @type {import("./stubs.js").Forward} */
    const forward = (take, more) => this.#forward(request, response, { ...route, headers: { ...route.headers, ...more } }, take);
    return this.stubs ? this.stubs.answer(route.url, request, response, forward).catch(() => request.socket.destroy()) : forward();
  }

  /**
   * @param {http.IncomingMessage} request
   * @param {http.ServerResponse} response
   * @param {{url: URL, headers: http.OutgoingHttpHeaders, path: string}} route
   * @param {(reply: http.IncomingMessage) => boolean} [take] Says whether it will answer with this reply itself.
   */
  #forward(request, response, route, take) {
    const { url, headers, path } = route;
    if (this.guard?.admits(request.method, url) === false) return undefined;
    const options = { method: request.method, path, headers, maxHeaderSize: 2 ** 18, insecureHTTPParser: true, ...this.#verification(url) };
    const upstream = out.request(url, options).on("response", (reply) => {
      this.#errors.delete(hostAndPort(url));
      if (reply.headers.location) this.guard?.redirected(url, reply.headers.location);
      if (take?.(reply)) return;
      response.writeHead(reply.statusCode ?? 502, reply.rawHeaders).flushHeaders();
      pipeline(reply, response, ignore);
    });
    upstream.on("error", (error) => {
      if (request.socket.destroyed) return;
      // A server may close an idle connection just as it is used again. Browsers ask again then, too.
      if (upstream.reusedSocket && !response.headersSent && request.method === "GET") this.#forward(request, response, route, take);
      else this.#failed(url, error, request.socket);
    });
    response.on("close", () => response.writableFinished || upstream.destroy());
    request.pipe(upstream);
  }

  /**
   * @param {http.IncomingMessage} request
   * @param {Duplex} socket
   * @param {Buffer} head
   */
  #upgrade(request, socket, head) {
    const route = this.#route(request);
    socket.on("error", ignore);
    if (!route) return socket.destroy();
    const headers = Object.entries(route.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    socket.unshift(Buffer.concat([Buffer.from(`${request.method} ${route.path} HTTP/1.1\r\n${headers.join("")}\r\n`), head]));
    const { url } = route;
    return this.#splice(socket, url, url.protocol === "https:" ? out.connectSecurely(url, this.#verification(url)) : out.connect(url, false));
  }

  /**
   * @param {URL} url
   * @returns {Pick<tls.ConnectionOptions, "checkServerIdentity">}
   */
  #verification(url) {
    const name = this.plan.certificateName;
    if (!name || url.hostname !== this.target.hostname) return {};
    return { checkServerIdentity: (host, certificate) => tls.checkServerIdentity(host, certificate) && tls.checkServerIdentity(name, certificate) };
  }

  /**
   * Passes bytes both ways.
   * @param {Duplex} socket
   * @param {URL} url
   * @param {Promise<Duplex>} connecting
   */
  async #splice(socket, url, connecting) {
    const upstream = await connecting.catch((error) => this.#failed(url, error, socket));
    if (!upstream) return;
    upstream.on("error", (error) => socket.destroyed || this.#failed(url, error, socket));
    pipeline([socket, ...(this.guard ? [this.guard.socketFilter(url)] : []), upstream, socket], ignore);
  }

  /**
   * @param {URL} url
   * @param {NodeJS.ErrnoException} error
   * @param {Duplex} socket
   */
  #failed(url, error, socket) {
    this.#errors.set(hostAndPort(url), error.message || (error.code ?? "no connection"));
    socket.destroy();
  }
}

/** @param {URL} url */
const hostAndPort = (url) => `${url.hostname}:${portOf(url)}`;
