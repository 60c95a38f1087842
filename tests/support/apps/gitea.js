// Gitea, with an admin `demo` who owns a repository `shop` with eight issues.
import { capture, workspace } from "../sightline.js";
import { PASSWORD, example, exec, freePort, installed, serve } from "./process.js";

/** The benchmarks' pages, by name. */
export const WORKLOAD = {
  dashboard: "/",
  explore: "/explore/repos",
  profile: "/demo",
  repository: "/demo/shop",
  issues: "/demo/shop/issues",
  issue: "/demo/shop/issues/1",
  "new-issue": "/demo/shop/issues/new",
  "repository-settings": "/demo/shop/settings",
  commits: "/demo/shop/commits/branch/main",
  "user-settings": "/user/settings",
  admin: "/-/admin",
  "admin-config": "/-/admin/config",
};

/** A VisualCapture of the benchmarks' pages, with `settings` added, and its Secret. */
export function workload(url, settings = {}) {
  const [review, secret] = example("gitea", url);
  const pages = Object.entries(WORKLOAD).map(([name, path]) => ({ name, path }));
  return [capture({ target: { url }, logins: review.spec.capture.logins, pages, ...settings }), secret];
}

/** Resolves to the folder that has `bin/gitea`. */
export const installGitea = () => installed("gitea-1.25.5", (folder) => exec("micromamba", ["create", "-yq", "-p", folder, "-c", "conda-forge", "gitea=1.25.5"]));

/** The `app.ini` of a Gitea that needs no network, with these settings of its `[server]`. */
export const giteaSettings = (server) => `[server]
${Object.entries(server).map(([name, value]) => `${name} = ${value}`).join("\n")}
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
`;

export async function startGitea() {
  const prefix = await installGitea();
  const [space, port, program] = [workspace(), await freePort(), `${prefix}/bin/gitea`];
  const server = { HTTP_ADDR: "127.0.0.1", HTTP_PORT: port, ROOT_URL: `http://127.0.0.1:${port}/` };
  const settings = space.write("app.ini", `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true\n${giteaSettings(server)}`);
  const common = ["--config", settings, "--work-path", space.dir];
  const options = { env: { ...process.env, HOME: space.dir, PATH: `${prefix}/bin:${process.env.PATH}` } };
  const user = ["--username", "demo", "--password", PASSWORD, "--email", "demo@example.com"];
  await exec(program, ["migrate", ...common], options);
  await exec(program, ["admin", "user", "create", "--admin", "--must-change-password=false", ...user, ...common], options);
  const gitea = await serve(port, program, ["web", ...common], options);
  await seedGitea(gitea.url);
  return gitea;
}

/** Makes the repository and its issues. */
export async function seedGitea(url) {
  async function create(path, body) {
    const headers = { authorization: `Basic ${btoa(`demo:${PASSWORD}`)}`, "content-type": "application/json" };
    const response = await fetch(`${url}/api/v1${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`Gitea refused ${path}: ${await response.text()}`);
  }
  await create("/user/repos", { name: "shop", description: "A small shop", auto_init: true, readme: "Default", default_branch: "main" });
  for (let number = 1; number <= 8; number++) {
    await create("/repos/demo/shop/issues", { title: `Order ${number} shows the wrong total`, body: "The **total** leaves out the shipping." });
  }
}
