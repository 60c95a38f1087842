// The driver: a plan on stdin, then numbered commands; an answer to each on stdout. It gathers facts and judges nothing.

/** @import { Plan } from "./protocol.js" */
import { createInterface } from "node:readline";
import { lendFfmpeg } from "./engine/ffmpeg.js";
import { failureOf } from "./failure.js";

const input = createInterface({ input: process.stdin });
// However the parent ends, its pipe closes. Playwright's exit hook then kills the browser.
input.on("close", () => process.exit(0));
process.stdout.on("error", () => process.exit(0));
// Calls that a hung or closed page leaves behind may fail long after their task has ended.
process.on("unhandledRejection", (error) => console.error(failureOf(error).message));

const lines = input[Symbol.asyncIterator]();
/** @type {Plan} */
const plan = JSON.parse((await lines.next()).value);
lendFfmpeg(plan);
// Settling has waited for fonts as long as it may. Playwright's screenshot would wait again, for ever.
process.env.PW_TEST_SCREENSHOT_NO_FONTS_READY = "1";
// Playwright reads its environment as it is loaded.
const { commandsFor } = await import("./commands.js");
const { commands, redactor } = commandsFor(plan);

/** @param {{id: number, command: keyof typeof commands, input: never}} request */
async function answer({ id, command, input }) {
  const reply = await commands[command](input).then(
    (output) => ({ id, output }),
    (error) => ({ id, failure: redactor.value(failureOf(error)) }),
  );
  // Pages can hold half of a surrogate pair, which is not valid in the parent's JSON.
  const wellFormed = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "string" ? Buffer.from(value).toString() : value;
  process.stdout.write(`${JSON.stringify(reply, wellFormed)}\n`);
}

for await (const line of lines) void answer(JSON.parse(line));
