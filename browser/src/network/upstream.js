// The way out: straight to a server, or through the proxy that HTTP_PROXY and HTTPS_PROXY name.

/** @import { Duplex } from "node:stream" */
import http from "node:http";
import https from "node:https";
import net from "node:net";
import tls from "node:tls";
import { portOf } from "./patterns.js";

/** No proxy outside can find these: this machine, and names that only a cluster resolves. */
const LOCAL = /^(127\.[\d.]+|::1|[\w-]+|.*\.(localhost|svc|cluster\.local))\.?$/;

/** @param {string} name */
const setting = (name) => process.env[name.toLowerCase()] || process.env[name] || "";
/** @param {URL} url */
const hostOf = (url) => url.hostname.replace(/^\[|\]$/g, "");

/** @param {string} name */
function proxyIn(name) {
  const address = setting(name).replace(/^(?=.)(?!\w+:\/\/)/, "http://");
  return /^https?:/.test(address) && URL.canParse(address) ? new URL(address) : undefined;
}

export const hasProxy = () => ["HTTP_PROXY", "HTTPS_PROXY"].some(proxyIn);

/**
 * Whether an entry of NO_PROXY covers `url`: `*`, a domain with those below it, an address or a range, and perhaps a port.
 * @param {string} entry
 * @param {URL} url
 */
function exempts(entry, url) {
  const [host, [, range, bits]] = [hostOf(url), entry.match(/^(.+)\/(\d+)$/) ?? []];
  if (range && net.isIP(range)) {
    const [list, family] = [new net.BlockList(), /** @type {net.IPVersion} */ (net.isIPv6(range) ? "ipv6" : "ipv4")];
    list.addSubnet(range, Math.min(Number(bits), family === "ipv6" ? 128 : 32), family);
    return net.isIP(host) === net.isIP(range) && list.check(host, family);
  }
  const domain = `.${entry.replace(/^\*?\./, "")}`;
  return entry === "*" || [host, url.hostname, `${url.hostname}:${portOf(url)}`].some((name) => `.${name}`.endsWith(domain));
}

/**
 * @param {URL} url
 * @param {boolean} [secure] Whether TLS is spoken to it.
 */
export function proxyFor(url, secure = url.protocol === "https:") {
  const proxy = proxyIn(secure ? "HTTPS_PROXY" : "HTTP_PROXY");
  if (!proxy || LOCAL.test(hostOf(url))) return undefined;
  return setting("NO_PROXY").toLowerCase().split(/[\s,]+/).some((entry) => entry && exempts(entry, url)) ? undefined : proxy;
}

/**
 * @param {URL} proxy
 * @param {http.RequestOptions & {headers: http.OutgoingHttpHeaders}} options
 */
function askProxy(proxy, options) {
  const credentials = Buffer.from(`${decodeURIComponent(proxy.username)}:${decodeURIComponent(proxy.password)}`).toString("base64");
  const headers = { ...options.headers, ...(proxy.username && { "proxy-authorization": `Basic ${credentials}` }) };
  const servername = net.isIP(hostOf(proxy)) ? "" : hostOf(proxy);
  return (proxy.protocol === "https:" ? https : http).request(proxy.origin, { ...options, headers, servername });
}

/**
 * A connection to the host and port of `url`.
 * @param {URL} url
 * @param {boolean} secure Whether TLS will be spoken over it.
 * @returns {Promise<Duplex>}
 */
export function connect(url, secure) {
  const [proxy, path] = [proxyFor(url, secure), `${url.hostname}:${portOf(url)}`];
  return new Promise((resolve, reject) => {
    if (!proxy) {
      const socket = net.connect({ host: hostOf(url), port: Number(portOf(url)) }, () => resolve(socket));
      return void socket.on("error", reject);
    }
    const tunnel = askProxy(proxy, { method: "CONNECT", path, headers: { host: path }, agent: false });
    tunnel.on("error", (error) => reject(new Error(`the proxy ${proxy.host} did not answer: ${error.message}`)));
    tunnel.end().on("connect", ({ statusCode }, socket, head) => {
      if (head.length) socket.unshift(head);
      if (statusCode === 200) return resolve(socket);
      socket.destroy();
      reject(new Error(`the proxy ${proxy.host} answered ${statusCode} for ${path}`));
    });
  });
}

/**
 * @param {URL} url
 * @param {tls.ConnectionOptions} verification
 */
export async function connectSecurely(url, verification) {
  const host = hostOf(url);
  return tls.connect({ ...verification, socket: await connect(url, true), host, servername: net.isIP(host) ? "" : host });
}

const tunnelling = Object.assign(new https.Agent({ keepAlive: true }), {
  /** @type {(options: tls.ConnectionOptions, done: (error: Error | null, socket?: Duplex) => void) => undefined} */
  createConnection({ host = "", port, checkServerIdentity = tls.checkServerIdentity }, done) {
    const url = new URL(`https://${net.isIPv6(host) ? `[${host}]` : host}:${port}`);
    connectSecurely(url, { checkServerIdentity }).then((socket) => done(null, socket), done);
  },
});

/**
 * @param {URL} url
 * @param {https.RequestOptions & {headers: http.OutgoingHttpHeaders}} options
 */
export function request(url, options) {
  const proxy = proxyFor(url);
  if (url.protocol === "https:") return https.request(url, proxy ? { ...options, agent: tunnelling } : options);
  return proxy ? askProxy(proxy, { ...options, path: url.origin + options.path }) : http.request(url, options);
}
