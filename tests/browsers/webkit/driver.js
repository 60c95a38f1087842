// WebKitGTK over WebDriver, with as much of Playwright's `Page` as gathering evidence needs.
import { execFileSync, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../../support/apps/process.js";

const PATIENCE = 60_000;
/** WebDriver's name for the Shift key. */
const SHIFT = "\ue008";

export async function startWebKit() {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  process.on("exit", () => driver.kill());
  async function ask(path, body, method = body ? "POST" : "GET") {
    const asked = fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE) });
    const { value } = await asked.then((reply) => reply.json(), (error) => ({ value: { error, message: JSON.stringify(body)?.slice(0, 200) } }));
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  while (driver.exitCode === null && !(await ask("/status").catch(() => false))) await sleep(100);
  const { sessionId } = await ask("/session", { capabilities: { alwaysMatch: { timeouts: { script: PATIENCE } } } });
  const send = (path, ...rest) => ask(`/session/${sessionId}${path}`, ...rest);
  // With no window manager, the window under the pointer has the focus.
  execFileSync("xdotool", ["mousemove", "400", "2"]);

  const evaluate = (code, argument) => send("/execute/sync", { script: typeof code === "string" ? `${code}; return null` : `return (${code})(arguments[0])`, args: [argument ?? null] });
  let address = "";
  const frame = { evaluate, url: () => address, page: () => page, childFrames: () => [], parentFrame: () => null };
  const page = {
    evaluate,
    mainFrame: () => frame,
    frames: () => [frame],
    // Playwright's own code makes the tree, and no rule reads it.
    locator: () => ({ ariaSnapshot: async () => "" }),
    keyboard: { press: () => send("/actions", { actions: [{ type: "key", id: "keys", actions: ["keyDown", "keyUp"].map((type) => ({ type, value: SHIFT })) }] }) },
    goto: (url) => send("/url", { url: (address = url) }),
    screenshot: async () => Buffer.from(await send("/screenshot"), "base64"),
    async setViewportSize({ width, height }) {
      const [outer, [innerWidth, innerHeight]] = [await send("/window/rect"), await evaluate(() => [window.innerWidth, window.innerHeight])];
      // WebDriver would wait for ever for a resize that does not come.
      if (innerWidth === width && innerHeight === height) return;
      await send("/window/rect", { width: outer.width + width - innerWidth, height: outer.height + height - innerHeight });
    },
  };
  return { page, stop: () => send("", undefined, "DELETE").finally(() => driver.kill()) };
}
