import { defineConfig, devices } from "@playwright/test";

export default defineConfig({
  workers: 1,
  reporter: [["line"], ["sightline/reporter"]],
  use: { launchOptions: { executablePath: process.env.CHROMIUM || undefined }, testIdAttribute: "data-qa" },
  projects: [
    { name: "desktop", use: { viewport: { width: 800, height: 600 } } },
    { name: "Mobile Chrome", use: devices["Pixel 7"], grep: /@phone/ },
  ],
});
