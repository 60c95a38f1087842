import { expect, test } from "@playwright/test";
import { sightline } from "sightline";

test("opens the account's menu", async ({ page }) => {
  await page.goto("/explore/repos");
  await page.locator("#navbar .avatar").last().click();
  await expect(page.getByText("Sign Out")).toBeVisible();
  await sightline(page, "account-menu", { fullPage: false });
  await expect(page.getByText("Sign Out")).toBeVisible();
});

test("shows the settings", async ({ page }) => {
  await page.goto("/user/settings/account");
  await sightline(page, "settings", { mask: [page.getByText("demo@example.com")] });
});
