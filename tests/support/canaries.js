// A review with a different canary in every place where a secret can be, for a laptop and a cluster alike.
import { ONE_VIEWPORT, review, secret } from "./sightline.js";

/** Secrets that the user gives, credentials that the application hands out, and what the page shows under a mask. */
export const CANARIES = {
  password: "canary01password",
  basic: "canary02basic",
  bearer: "canary03bearer",
  cookie: "canary04cookie",
  modelKey: "canary05model",
  hookPath: "canary06hookpath",
  hookToken: "canary07hooktoken",
  session: "canary08session0000",
  renewed: "canary09renewed0000",
  nested: "canary10nested00000",
  refreshed: "canary11refreshed00",
  text: "canary12text",
  alt: "canary13alt",
  label: "canary14label",
  link: "canary15link",
  shadow: "canary16shadow",
  framed: "canary17framed",
  cover: "canary18cover",
  exposed: "canary19exposed",
  short: "Żoë",
};

/**
 * A careless application, which is also the model and the webhook's receiver. It logs every request's headers, and
 * /received gives all that the model and the webhook were sent. It is sent to a pod as text, so it uses only its arguments.
 */
export function careless(canaries, log) {
  const received = [];
  const { session, renewed, nested, refreshed, text, alt, label, link, shadow, framed, cover, exposed, short } = canaries;
  const store = (token) => `localStorage.app = JSON.stringify({ user: JSON.stringify({ accessToken: "${token}" }) })`;
  const pages = {
    "/login": `<form method="post" action="/session"><input id="password" name="password" type="password" aria-label="Password"><button>Sign in</button></form><script>${store(nested)}</script>`,
    "/frame": `<p id="framed">${framed}</p>`,
    "/": `<h1>Orders</h1><p>Three orders are waiting to be packed and sent today.</p>
      <div class="private"><p>${text}</p><b>${short}</b><img alt="${alt}"><a href="/${link}">Open</a><label for="note">${label}</label></div>
      <input id="note"><p id="outer"></p><iframe class="private" title="Card" src="/frame"></iframe>
      <input name="password" aria-label="Key" value="${exposed}" style="position: absolute; left: 600px; top: 20px; width: 150px; height: 40px">
      <div style="position: relative"><button id="covered">Pack</button><div class="private" style="position: absolute; inset: 0">${cover}</div></div>
      <script>
        outer.attachShadow({ mode: "open" }).innerHTML = '<span class="private"></span>';
        outer.shadowRoot.firstChild.attachShadow({ mode: "open" }).innerHTML = "${shadow}";
        const token = () => JSON.parse(JSON.parse(localStorage.app).user).accessToken, before = token();
        ${store(refreshed)};
        fetch("/missing?" + document.cookie.replaceAll("; ", "&") + "&old_token=" + before + "&token=" + token());
        console.error("state", document.cookie, localStorage.app);
      </script>`,
  };
  return async (request, response) => {
    let body = "";
    for await (const piece of request) body += piece;
    const path = request.url.split("?")[0];
    const answer = (status, content, headers) => response.writeHead(status, { "content-type": "text/html; charset=utf-8", ...headers }).end(content);
    if (path === "/healthz") return answer(200, "ok");
    if (path === "/received") return answer(200, JSON.stringify(received));
    if (/^\/(v1|hook)\//.test(path)) {
      received.push({ to: path.split("/")[1], body });
      const reports = [...body.matchAll(/"# Page ([^"]+)"/g)].map(([, page]) => ({ page, findings: [], summary: "Fine.", level: 4, score: 90 }));
      const content = JSON.stringify({ pages: reports });
      return answer(200, JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] }), { "content-type": "application/json" });
    }
    const { authorization = "", "x-token": token = "" } = request.headers;
    log(`${request.method} ${request.url} ${body} ${JSON.stringify(request.headers)} as ${authorization.split(" ")[1]} with ${token.split(" ")[1]}`);
    if (path === "/session") return answer(303, "", { location: "/", "set-cookie": `sid=${session}` });
    if (!pages[path]) return answer(404, "Not found");
    const renews = path === "/" && request.headers.referer?.endsWith("/login") !== true && { "set-cookie": `sid=${renewed}` };
    const html = pages[path].replace(request.headers.referer?.endsWith("/login") ? store(refreshed) : "\0", "");
    return answer(200, `<!doctype html><html lang="en"><title>Shop</title><link rel="icon" href="data:,"><main>${html}</main>`, renews);
  };
}

/** The review of the application at `url`, and its Secret. */
export function canaryReview(url, more) {
  const { password, basic, bearer, cookie, modelKey, hookPath, hookToken } = CANARIES;
  const values = { password, basic, bearer: `Bearer ${bearer}`, cookie, modelKey, hookToken };
  const from = (key) => ({ secretKeyRef: { name: "canaries", key } });
  const failing = (name, step) => ({ name, steps: [{ ...step, timeout: "300ms" }] });
  const capture = {
    target: { url, basicAuth: { username: "clerk", passwordFrom: from("basic") }, headers: [{ name: "X-Token", valueFrom: from("bearer") }], cookies: [{ name: "given", valueFrom: from("cookie") }] },
    logins: [{ name: "clerk", path: "/login", steps: [{ fill: { selector: "#password", valueFrom: from("password") } }, { click: { selector: "button" } }] }],
    viewports: ONE_VIEWPORT,
    mask: [".private", ".mistyped"],
    pages: [{ name: "home", path: "/", video: true }],
    flows: [
      failing("shadow", { expect: { selector: "#outer", text: "Someone" } }),
      failing("frame", { expect: { selector: "#framed", text: "Someone" } }),
      failing("near", { click: { selector: "getByLabel('canary label')" } }),
      failing("entered", { expect: { selector: "frameLocator('iframe').locator('#framed')", text: "Someone" } }),
      failing("cover", { click: { selector: "#covered" } }),
    ],
  };
  const model = { provider: "OpenAI", name: "test-model", url: `${url}/v1`, apiKeyFrom: from("modelKey") };
  const notify = [{ webhook: { url: `${url}/hook/${hookPath}`, authorizationFrom: from("hookToken") } }];
  return [secret("canaries", values), review({ capture, model, reviewers: [{ name: "ux-critic" }], notify, ...more }, "shop")];
}

/** Each canary that one of these texts holds, as `CANARY in PLACE`. */
export function leaksIn(places) {
  const forms = { ...CANARIES, basicHeader: btoa(`clerk:${CANARIES.basic}`).replace(/=+$/, "") };
  return Object.entries(places).flatMap(([place, text]) => Object.keys(forms).filter((name) => text.includes(forms[name])).map((name) => `${name} in ${place}`));
}
