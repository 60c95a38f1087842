const { expect, test } = require("@playwright/test");
const { sightline } = require("sightline");

const shot = (title, path, name, options) =>
  test(title, async ({ page }) => {
    await page.goto(path);
    await sightline(page, name, options);
  });

shot("one", "/", "twin");
shot("another", "/", "Twin");
shot("loses its session", "/account", "account");
shot("goes elsewhere", "/away", "away");
shot("overflows @phone", "/wide", "wide");
shot("throws", "/broken", "broken");

test("fails", async ({ page }) => {
  await page.goto("/checkout");
  await expect(page.getByTestId("card")).toHaveText("Another card", { timeout: 100 });
});

test("forgets to wait", async ({ page }) => {
  await page.goto("/");
  sightline(page, "hasty").catch(() => {});
  await page.waitForTimeout(20);
});

test("shows an error on purpose", async ({ page }) => {
  await page.route("/api/pay", (route) => route.fulfill({ status: 500 }));
  await page.goto("/checkout");
  await page.getByRole("button", { name: "Pay" }).click();
  await sightline(page, "declined", { ignoreRequests: ["/api/pay"], fullPage: false, mask: [page.getByTestId("card")] });
});
