import { expect, test } from "@playwright/test";
import { sightline } from "sightline";

test("lists the issues @phone", async ({ page }) => {
  await page.goto("/demo/shop/issues");
  await expect(page.getByRole("link", { name: "Order 1 shows the wrong total" })).toBeVisible();
  await sightline(page, "issues");
});

test("opens an issue", async ({ page }) => {
  await page.goto("/demo/shop/issues");
  await page.getByRole("link", { name: "Order 1 shows the wrong total" }).click();
  await sightline(page, "issue");
});

test("previews a new issue", async ({ page }) => {
  await page.goto("/demo/shop/issues/new");
  await page.getByPlaceholder("Title").fill("The basket forgets its coupon");
  await page.getByPlaceholder("Leave a comment").fill("It is **gone** after a reload.");
  await sightline(page, "new-issue");
  await page.getByText("Preview", { exact: true }).click();
  await expect(page.locator("strong", { hasText: "gone" })).toBeVisible();
  await sightline(page, "new-issue-preview");
});
