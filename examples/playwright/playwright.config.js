import { defineConfig, devices } from "@playwright/test";

const signedIn = { storageState: "test-results/.auth/state.json" };

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  retries: 1,
  reporter: [["list"], ["sightline/reporter"]],
  use: {
    baseURL: process.env.SIGHTLINE_URL ?? "http://localhost:3000",
    // Unset, Playwright uses the browser that it installed.
    launchOptions: { executablePath: process.env.CHROMIUM || undefined },
  },
  projects: [
    { name: "setup", testMatch: "*.setup.js" },
    { name: "desktop", dependencies: ["setup"], use: { ...devices["Desktop Chrome"], ...signedIn } },
    { name: "phone", dependencies: ["setup"], use: { ...devices["Pixel 7"], ...signedIn }, grep: /@phone/ },
  ],
});
