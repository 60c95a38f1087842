// Gitea as the operator's OpenID Connect provider. This reconfigures the operator, so no other test may run beside one that uses it.
import { once } from "node:events";
import { createServer, request as httpRequest } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { request } from "@playwright/test";
import { visit } from "../../tests/report/browser.js";
import { installGitea } from "../../tests/support/apps/gitea.js";
import { PASSWORD, exec } from "../../tests/support/apps/process.js";
import { secret, workspace } from "../../tests/support/sightline.js";
import { kubectl } from "./cluster.js";
import { forward, operatorOrigin } from "./forward.js";
import { deployGitea } from "./gitea.js";
import { RELEASE, SYSTEM, reconfigure } from "./release.js";

/** The chart's role for people who approve. */
export const APPROVER = `${RELEASE}-${SYSTEM}-approve`;
/** Where links in statuses and messages lead. The provider's browsers reach it by this name. */
export const EXTERNAL_URL = `http://${RELEASE}.${SYSTEM}.svc:8080`;

/** Resolves to a certificate for `host` and its key, by the names of their files. */
async function certificateFor(host) {
  const space = workspace();
  await exec(`${await installGitea()}/bin/gitea`, ["cert", "--host", host, "--ecdsa-curve", "P256"], { cwd: space.dir });
  return { "cert.pem": space.text("cert.pem"), "key.pem": space.text("key.pem") };
}

/** The options of a browser that reaches Gitea and the operator by their names in the cluster, and nothing else. */
async function browserOptions(t, ns, host) {
  const proxy = createServer(async (asked, response) => {
    const { origin, pathname, search } = new URL(asked.url);
    if (origin !== EXTERNAL_URL) return response.writeHead(403).end();
    const onward = httpRequest((await operatorOrigin()) + pathname + search, { method: asked.method, headers: asked.headers }, (answer) =>
      pipeline(answer, response.writeHead(answer.statusCode, answer.headers), () => {}),
    );
    asked.pipe(onward.on("error", () => response.destroy()));
  });
  proxy.on("connect", (asked, socket) => {
    if (asked.url !== `${host}:443`) return socket.destroy();
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    // kubectl's forward ends when a connection is reset, so this one is always closed in good order.
    const onward = connect(port, "127.0.0.1").on("error", () => socket.destroy()).unref();
    socket.on("error", () => {}).on("close", () => onward.end().resume()).unref();
    socket.pipe(onward).pipe(socket);
  });
  const { port } = new URL(await forward(ns.name, "service/gitea", 443));
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  t.after(() => proxy.closeAllConnections());
  return { proxy: { server: `http://127.0.0.1:${proxy.address().port}` }, ignoreHTTPSErrors: true };
}

/** Deploys Gitea in `ns`, and lets its people sign in until the test `t` ends. For a whole file, pass `{ after }`. */
export async function identityProvider(t, ns) {
  const host = `gitea.${ns.name}.svc`;
  const tls = await certificateFor(host);
  await deployGitea(ns, tls);
  const options = await browserOptions(t, ns, host);
  const admin = await request.newContext({ ...options, extraHTTPHeaders: { authorization: `Basic ${btoa(`demo:${PASSWORD}`)}` } });
  t.after(() => admin.dispose());
  const create = async (path, data) => (await admin.post(`https://${host}/api/v1${path}`, { data, failOnStatusCode: true })).json();

  const application = { name: "Sightline", redirect_uris: [`${EXTERNAL_URL}/ui/callback`], confidential_client: true };
  const client = await create("/user/applications/oauth2", application);
  await kubectl(["create", "--namespace", SYSTEM, "--filename", "-"], { input: JSON.stringify(secret(ns.name, { secret: client.client_secret })) });
  const oidc = { issuer: `https://${host}`, clientId: client.client_id, name: "Gitea", scopes: ["email", "groups"], certificateAuthority: tls["cert.pem"] };
  await reconfigure(t, { externalUrl: EXTERNAL_URL, oidc: { ...oidc, clientSecretFrom: { name: ns.name, key: "secret" } } });
  t.after(() => kubectl(["delete", "secret", ns.name, "--namespace", SYSTEM]));

  /** Takes a tab from the sign-in page through Gitea's, and presses `answer` where Gitea asks for consent. */
  async function authorize(tab, name, answer = "Authorize Application") {
    await tab.getByRole("link", { name: "Sign in with Gitea" }).click();
    await tab.locator("#user_name").fill(name);
    await tab.locator("#password").fill(PASSWORD);
    await tab.keyboard.press("Enter");
    await tab.getByRole("button", { name: answer }).click();
    await tab.waitForURL(`${EXTERNAL_URL}/**`);
    return tab;
  }
  /** A tab of a new browser on a path of the operator, or on a link to it. */
  const open = (test, link, more) => visit(test, new URL(link, EXTERNAL_URL).href, { ...options, ...more });

  return {
    open,
    authorize,
    /** A tab on `link`, as the person `name`. Gitea asks for consent only once, so each person signs in once. */
    signIn: async (test, name, link) => authorize(await open(test, link), name),
    /** Makes an account, and an organisation `group` of its own if one is named. Resolves to their names in RBAC. */
    async person(name, group) {
      await create("/admin/users", { username: name, email: `${name}@example.com`, password: PASSWORD, must_change_password: false });
      if (group) await create(`/admin/users/${name}/orgs`, { username: group });
      return { user: `oidc:${name}@example.com`, group: group && `oidc:${group}` };
    },
  };
}
