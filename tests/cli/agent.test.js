// The commands and examples for coding agents. No test reaches a real model or a real agent.
import assert from "node:assert/strict";
import { chmodSync, cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { PNG } from "pngjs";
import { parse } from "yaml";
import { KEY, modelServer, ruling } from "../reviewers/model-server.js";
import { binary, ONE_VIEWPORT, review, root, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";

const faint = (id, color) => `<p id="${id}" style="color: ${color}">Prices include tax.</p>`;

describe("for a coding agent", { concurrency: 2 }, () => {
  test("an MCP client reviews, reads a finding, checks its fix alone and compares, and has no way to excuse one", async (t) => {
    const [shop, work] = [await site({ "/": page(faint("tax", "#ddd")), "/help": page(`<p>Ask us.</p>${faint("hours", "#fdd")}`) }), workspace()];
    const pages = [{ name: "home", path: "/" }, { name: "help", path: "/help" }];
    work.write("review.json", JSON.stringify(review({ capture: { target: { url: shop.url }, viewports: ONE_VIEWPORT, evidence: ["layout"], pages }, baseline: { compareTo: "None" } })));
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StdioClientTransport({ command: binary, args: ["mcp"], cwd: work.dir, env: { ...process.env, SIGHTLINE_DRIVER_DIR: join(root, "browser") } }));
    t.after(() => client.close());
    const stages = new Set();
    async function call(name, args) {
      const { content, isError } = await client.callTool({ name, arguments: args }, { timeout: 300_000, onprogress: ({ message }) => stages.add(message) });
      const pictures = content.filter(({ type }) => type === "image").map(({ data }) => PNG.sync.read(Buffer.from(data, "base64")));
      return { isError, pictures, text: content.map(({ text }) => text ?? "").join("\n") };
    }

    assert.deepEqual((await client.listTools()).tools.map(({ name }) => name), ["review", "list_findings", "get_finding", "recheck", "compare"]);
    for (const args of [{}, { files: ["-"] }, { url: "file:///x" }, { url: shop.url, waivers: [] }]) assert.equal((await call("review", args)).isError, true);
    assert.match((await call("review", { files: ["review.json"] })).text, /^test run 1: Fail: 2 blocking/);
    assert.ok(stages.size > 0, "no progress was reported");
    const [[id], ...others] = (await call("list_findings", { page: "home" })).text.matchAll(/^VIS-\d+/gm);
    const found = await call("get_finding", { id });
    assert.deepEqual([others, found.text.includes("p#tax"), found.pictures[0].height < 200], [[], true, true]);

    shop.routes["/"] = page("<p>Prices include tax.</p>");
    shop.requests.length = 0;
    assert.match((await call("recheck", { ids: [id] })).text, new RegExp(`Only some pages[^]*^fixed: ${id}`, "m"));
    assert.ok(shop.requests.every(({ url }) => url !== "/help"));
    const { text, pictures } = await call("compare", { show: id });
    assert.match(text, /^not checked: VIS/m);
    assert.ok(text.includes("changed: home") && !pictures[0].data.equals(pictures[1].data));
  });

  test("check needs no file, fails on a statement that is only partly true, and says what it lacks", async () => {
    const [shop, work] = [await site({ "/cart": page("<p>Total 12</p>") }), workspace()];
    const server = await modelServer(({ shots: [shot] }) => ({ c1: ruling("met", shot), c2: ruling("partial", shot) }));
    const env = { ANTHROPIC_API_KEY: "", SIGHTLINE_MODEL_KEY: KEY };
    const check = (...args) => work.cli(["check", `${shop.url}/cart?id=1`, "--viewports", "800x600", "--expect", "It has a total.", ...args], { env });
    const { code, stdout, stderr } = await check("--expect", "It has a currency.", "--model", "openai/test", "--model-url", server.url);
    assert.equal(code, 1, stderr);
    assert.match(stdout, /^met +It has a total\.[^]*^partial +It has a currency\./m);
    assert.match((await check()).stderr, /need a model\. Set ANTHROPIC_API_KEY/);
  });

  test("the example's adapter and fixer take a page from fail to pass through a stand-in for the agent", async () => {
    const work = workspace();
    cpSync(join(root, "examples/coding-agent"), work.dir, { recursive: true });
    work.write("site/page.html", page("<p>Total 12</p>"));
    const shop = await site({ "/": (_, response) => response.setHeader("content-type", "text/html").end(work.text("site/page.html")) });
    work.write("bin/package.json", `{"type": "module"}`);
    cpSync(join(root, "tests/cli/agent-stand-in.js"), work.path("bin/claude.js"));
    chmodSync(work.path("bin/claude.js"), 0o755);
    symlinkSync("claude.js", work.path("bin/claude"));
    const example = parse(work.text("review.yaml"));
    example.spec.capture = { target: { url: shop.url }, viewports: ONE_VIEWPORT, evidence: ["layout"] };
    example.spec.baseline = { compareTo: "None" };
    const { run, stderr } = await work.run(example, [], { env: { PATH: `${work.path("bin")}:${process.env.PATH}` } });
    assert.deepEqual([run?.verdict, run?.iteration, run?.fixed.length, run?.panel.tokens], ["pass", 2, 1, 15], stderr);
  });
});
