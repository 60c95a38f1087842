import { expect, test } from "@playwright/test";
import { WORKLOAD } from "../../tests/support/apps/gitea.js";
import { PASSWORD } from "../../tests/support/apps/process.js";

test("log in", async ({ page }) => {
  await page.goto("/user/login");
  await page.fill("#user_name", "demo");
  await page.fill("#password", PASSWORD);
  await page.keyboard.press("Enter");
  await page.locator("#navbar .avatar:visible").first().waitFor();
  await page.context().storageState({ path: `${process.env.BENCH_DIR}/state.json` });
});

for (const [name, path] of Object.entries(WORKLOAD)) {
  test(name, async ({ page }) => {
    await page.goto(path);
    await expect(page).toHaveScreenshot(`${name}.png`, { fullPage: true });
  });
}
