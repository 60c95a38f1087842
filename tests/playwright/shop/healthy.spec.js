import { expect, test } from "@playwright/test";
import { sightline } from "sightline";

test("the home page @phone", async ({ page }) => {
  await page.goto("/");
  await sightline(page, "home");
});

test.describe("checkout", () => {
  test.describe.configure({ retries: 1 });

  test("pays", async ({ page }, { retry }) => {
    test.skip(process.env.SKIP === "1");
    await page.goto("/broken");
    if (retry === 0) await sightline(page, "only on the first attempt");
    expect(retry).toBe(1);
    await page.goto("/checkout");
    await page.getByRole("button", { name: "Pay" }).click();
    await page.getByLabel("Note").focus();
    await page.evaluate(() => scrollTo(0, 100));
    await sightline(page, "Order paid", { hide: ["h1"], mask: [page.getByTestId("card")] });

    await expect(page.getByLabel("Note")).toBeFocused();
    await expect(page.getByRole("heading")).toBeVisible();
    expect(await page.evaluate(() => scrollY)).toBe(100);
  });
});
