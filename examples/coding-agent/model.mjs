#!/usr/bin/env node
// A `Command` model that asks Claude Code's command line, so a review runs on the login that you already have.
// The agent gets no tool of its own: a page could talk it into using one. Sightline serves the reviewer's tools.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";

const { model, system, content, schema } = await json(process.stdin);
const block = ({ type, text, media_type, data }) => (type === "image" ? { type, source: { type: "base64", media_type, data } } : { type, text });

// An empty folder keeps a project's own instructions out of the review.
const cwd = mkdtempSync(join(tmpdir(), "sightline-model-"));
writeFileSync(join(cwd, "system.md"), system);
const args = [
  "--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json", "--no-session-persistence",
  "--tools", "", "--strict-mcp-config", "--system-prompt-file", "system.md", "--json-schema", JSON.stringify(schema),
  ...(model ? ["--model", model] : []),
];
const input = `${JSON.stringify({ type: "user", message: { role: "user", content: content.map(block) } })}\n`;
const { stdout, stderr, error } = spawnSync("claude", args, { cwd, input, encoding: "utf8", maxBuffer: 2 ** 28 });
rmSync(cwd, { recursive: true });

const events = (stdout ?? "").split("\n").filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
const result = events.findLast(({ type }) => type === "result");
if (!result || result.is_error) {
  console.error(error?.message ?? result?.result ?? stderr);
  process.exit(1);
}
const { input_tokens = 0, cache_creation_input_tokens = 0, cache_read_input_tokens = 0, output_tokens = 0 } = result.usage ?? {};
const usage = { input_tokens: input_tokens + cache_creation_input_tokens + cache_read_input_tokens, output_tokens };
console.log(JSON.stringify({ reply: result.structured_output ?? result.result, usage }));
