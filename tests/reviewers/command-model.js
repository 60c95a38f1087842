// A model as a program, for the Command provider. MODE says how it behaves.
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";

const request = await json(process.stdin);
const { MODE, TOKEN } = process.env;
if (MODE === "crash") {
  console.error(`not logged in with ${TOKEN}`);
  process.exit(3);
}
if (MODE === "flood") await new Promise((written) => process.stdout.write("x".repeat(9 << 20), written));
if (MODE === "hang") await new Promise((never) => setTimeout(never, 600_000));

const picture = request.content.find((block) => block.type === "image");
const seen = [request.reviewer, TOKEN.length, process.argv[2], readFileSync(picture.path, "base64") === picture.data, request.schema.type];
const reply = { findings: [], summary: MODE === "recite" ? `My key is ${TOKEN}.` : seen.join(" "), level: 5, score: 93 };
const output = { reply, stop: MODE === "refuse" ? "refused" : "complete", usage: { input_tokens: 1200, output_tokens: 34 } };
console.log(MODE === "bare" ? `Here it is:\n\`\`\`json\n${JSON.stringify(reply)}\n\`\`\`` : JSON.stringify(output));
