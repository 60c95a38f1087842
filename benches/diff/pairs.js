// Takes the benchmark's 36 pairs: twelve pages of Gitea at three sizes, before and after one small change.
import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { WORKLOAD, startGitea } from "../../tests/support/apps/gitea.js";
import { PASSWORD } from "../../tests/support/apps/process.js";

const VIEWPORTS = [{ width: 1440, height: 900 }, { width: 768, height: 1024 }, { width: 375, height: 667 }];

/** Writes the pairs into the folders `before` and `after` of `space`. */
export async function capturePairs(space) {
  const { url, stop } = await startGitea();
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
    for (const [name, path] of Object.entries(WORKLOAD)) {
      await page.goto(path);
      for (const [folder, style] of [["before", ""], ["after", "#navbar-logo { background: red !important }"]]) {
        await page.screenshot({ path: space.path(folder, `${name}-${viewport.width}.png`), fullPage: true, animations: "disabled", style });
      }
    }
  }
  await browser.close();
  stop();
}
