// Takes the benchmark's 36 pairs: twelve pages of Gitea at three sizes, before and after one small change.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { site } from "../../tests/support/site.js";

const PASSWORD = "bench-password";
const VIEWPORTS = [{ width: 1440, height: 900 }, { width: 768, height: 1024 }, { width: 375, height: 667 }];
const PATHS = [
  ...["/", "/explore/repos", "/demo", "/user/settings", "/-/admin", "/-/admin/config"],
  ...["", "/issues", "/issues/1", "/issues/new", "/settings", "/commits/branch/main"].map((path) => `/demo/shop${path}`),
];

/** Starts Gitea with an admin `demo`, who owns a repository `shop` with eight issues. */
async function startGitea(space) {
  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "sightline-dev/gitea");
  const program = join(prefix, "bin/gitea");
  if (!existsSync(program)) execFileSync("micromamba", ["create", "-yq", "-p", prefix, "-c", "conda-forge", "gitea=1.25.5"]);
  const { url, close } = await site({});
  close();
  const settings = space.write("gitea/app.ini", `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
    [server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = ${new URL(url).port}\nROOT_URL = ${url}\nOFFLINE_MODE = true\nDISABLE_SSH = true
    [database]\nDB_TYPE = sqlite3\n[security]\nINSTALL_LOCK = true\n[cron.update_checker]\nENABLED = false`);
  const common = ["--config", settings, "--work-path", space.path("gitea")];
  execFileSync(program, [...common, "migrate"]);
  const user = ["--username", "demo", "--password", PASSWORD, "--email", "demo@example.com"];
  execFileSync(program, [...common, "admin", "user", "create", "--admin", "--must-change-password=false", ...user]);
  const server = spawn(program, [...common, "web"], { stdio: "ignore" });
  process.on("exit", () => server.kill());
  while (!(await fetch(`${url}/api/healthz`).catch(() => false))) {
    if (server.exitCode !== null) throw new Error(`Gitea ended with code ${server.exitCode}`);
    await sleep(100);
  }
  const headers = { "content-type": "application/json", authorization: `Basic ${btoa(`demo:${PASSWORD}`)}` };
  const post = (path, body) => fetch(`${url}/api/v1${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  await post("/user/repos", { name: "shop", auto_init: true });
  for (let issue = 1; issue <= 8; issue++) await post("/repos/demo/shop/issues", { title: `Issue ${issue}`, body: "Details" });
  return { url, stop: () => server.kill() && once(server, "exit") };
}

/** Writes the pairs into the folders `before` and `after` of `space`. */
export async function capturePairs(space) {
  const { url, stop } = await startGitea(space);
  const executablePath = execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ baseURL: url });
  await page.goto("/user/login");
  await page.fill("#user_name", "demo");
  await page.fill("#password", PASSWORD);
  await page.keyboard.press("Enter");
  await page.waitForURL("/");
  for (const viewport of VIEWPORTS) {
    await page.setViewportSize(viewport);
    for (const [at, path] of PATHS.entries()) {
      await page.goto(path);
      for (const [folder, style] of [["before", ""], ["after", "#navbar-logo { background: red !important }"]]) {
        await page.screenshot({ path: space.path(folder, `${viewport.width}-${at}.png`), fullPage: true, animations: "disabled", style });
      }
    }
  }
  await browser.close();
  await stop();
}
