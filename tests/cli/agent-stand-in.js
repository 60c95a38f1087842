#!/usr/bin/env node
// Stands in for a coding agent's command line. As a reviewer it objects to a total of 12, and as a fixer it mends that.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";

const input = await text(process.stdin);
const option = (name) => process.argv[process.argv.indexOf(name) + 1];
if (process.argv.includes("--json-schema")) {
  const { content } = JSON.parse(input).message;
  assert.ok(option("--tools") === "" && existsSync(option("--system-prompt-file")) && content.some(({ source }) => source?.data));
  const shown = content.map((block) => block.text).join("\n");
  const finding = { shot: /^## Shot (.+)/m.exec(shown)[1], quote: "Total 12", description: "Wrong.", recommendation: "Sum it.", category: "wrong_data", severity: "high" };
  const said = shown.includes("Total 12") ? { findings: [finding] } : { findings: [], rulings: [{ id: "VIS-001", status: "fixed" }] };
  const structured_output = { pages: [{ page: "home", summary: "", score: 90, ...said }] };
  console.log(`{"type": "system"}\n${JSON.stringify({ type: "result", structured_output, usage: { input_tokens: 1, cache_read_input_tokens: 4, output_tokens: 10 } })}`);
} else {
  assert.ok(existsSync(/"picture": "(.+)"/.exec(input)[1]));
  writeFileSync("site/page.html", readFileSync("site/page.html", "utf8").replace("Total 12", "Total 15"));
}
