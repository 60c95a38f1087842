// A browser for tests that read Sightline's own pages.
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium, expect as impatient } from "@playwright/test";

/** TEST_PATIENCE, in milliseconds, makes a failing test end sooner. */
const PATIENCE = Number(process.env.TEST_PATIENCE ?? 60_000);
export const expect = impatient.configure({ timeout: PATIENCE });

const executablePath = execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" }).trim();
let launched;
after(async () => (await launched)?.close());

/** A tab on `url` until the test ends. Its `complaints` are errors and breaches of policy; `asked` is all it asked for. */
export async function visit(t, url, options = {}) {
  const browser = await (launched ??= chromium.launch({ executablePath }));
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  t.after(() => context.close());
  context.setDefaultTimeout(PATIENCE);
  const tab = Object.assign(await context.newPage(), { complaints: [], asked: [] });
  tab.on("pageerror", (error) => tab.complaints.push(error.message));
  tab.on("console", (message) => message.type() === "error" && tab.complaints.push(message.text()));
  tab.on("request", (request) => request.url().startsWith("data:") || tab.asked.push(request.url()));
  await tab.goto(url);
  return tab;
}

/** The capture settings with which Sightline reviews its own pages. */
export const SELF_REVIEW = {
  colorSchemes: ["light", "dark"],
  viewports: [{ name: "desktop", width: 1280, height: 800 }, { name: "mobile", width: 375, height: 667 }],
  sweep: { from: 320, to: 1400 },
};

/** The issues of medium severity and above, in words. */
export const serious = (run) =>
  run.issues
    .filter((issue) => issue.severity !== "low")
    .map((issue) => `${issue.rule}: ${issue.description} (${issue.occurrences[0].shot}, ${issue.occurrences[0].selector})`);
