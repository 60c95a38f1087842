// The peer: Playwright Test as its documentation sets it up for screenshots behind a login.
import { defineConfig } from "@playwright/test";

const { BENCH_URL, BENCH_DIR, BENCH_BROWSER } = process.env;
const storageState = `${BENCH_DIR}/state.json`;
const sizes = { desktop: [1440, 900], tablet: [768, 1024], mobile: [375, 667] };

export default defineConfig({
  workers: 2,
  fullyParallel: true,
  reporter: "dot",
  outputDir: `${BENCH_DIR}/results`,
  snapshotPathTemplate: `${BENCH_DIR}/snapshots/{projectName}-{arg}{ext}`,
  // Gitea's relative times move on between runs. A mismatch would be retried for seconds, which would flatter Sightline.
  expect: { toHaveScreenshot: { maxDiffPixelRatio: 0.2 } },
  use: { baseURL: BENCH_URL, launchOptions: { executablePath: BENCH_BROWSER } },
  projects: [
    { name: "login", grep: /log in/ },
    ...Object.entries(sizes).map(([name, [width, height]]) => ({
      name,
      grepInvert: /log in/,
      dependencies: ["login"],
      use: { storageState, viewport: { width, height } },
    })),
  ],
});
