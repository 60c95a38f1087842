// A `Command` model that gives the recorded reply to each request. With RELAY set, it asks that program and records.
// A request is known by its run, reviewer, pages and round, so pixels that differ between machines do not matter.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";

const input = await text(process.stdin);
const { reviewer, content } = JSON.parse(input);
const texts = content.map((block) => block.text ?? "");
const pages = texts.filter((block) => block.startsWith("# Page ")).map((block) => block.slice(7));
const criteria = /Rule on ([c\d, ]+)\./.exec(texts.join("\n"))?.[1].split(", ") ?? [];
const additions = texts.filter((block) => /^(You called|Your first reply)/.test(block)).length;
const { RELAY, REPLAY_RUN } = process.env;
const folder = new URL("replies", import.meta.url).pathname;
const file = join(folder, `${[REPLAY_RUN, reviewer, ...pages, ...criteria, additions].join("-")}.json`);

if (RELAY) {
  const [program, ...args] = JSON.parse(RELAY);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, execFileSync(program, args, { input }));
}
process.stdout.write(readFileSync(file));
