import { expect, test } from "@playwright/test";
import { sightline } from "sightline";

test("signs in", async ({ page }) => {
  await page.goto("/user/login");
  await page.getByLabel("Username or Email Address").fill("demo");
  await page.getByLabel("Password").fill(process.env.GITEA_PASSWORD ?? "");
  await sightline(page, "sign-in");
  await page.getByRole("button", { name: "Sign In", exact: true }).click();
  await expect(page.locator("#navbar .avatar").first()).toBeVisible();
  await page.context().storageState({ path: "test-results/.auth/state.json" });
});
