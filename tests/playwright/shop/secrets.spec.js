import { expect, test } from "@playwright/test";
import { sightline } from "sightline";

test.use({ extraHTTPHeaders: { "X-Token": `${process.env.HEADER}` } });

test("signs in", async ({ page }) => {
  await page.goto("/login");
  // No Secret holds it.
  await page.getByLabel("Password").fill(`${process.env.TYPED}`);
  await sightline(page, "login");
  await page.getByRole("button").click();
  await page.goto("/");
  await page.evaluate((all) => console.error("settings", ...all), [process.env.TYPED, process.env.HEADER, process.env.GIVEN, process.env.API_KEY]);
  await sightline(page, "orders");
  await sightline(page, "card", { mask: [page.frameLocator("iframe").locator("#framed")], fullPage: false });
  await expect(page.locator(".private p")).toHaveText("Something else", { timeout: 100 });
});

test("quotes what was typed", () => {
  throw new Error(`refused ${process.env.TYPED}`);
});
