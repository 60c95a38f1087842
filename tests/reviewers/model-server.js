// Stands in for a hosted model over both HTTP protocols. It refuses what the providers document that they refuse,
// keeps a prompt cache as Anthropic describes it, and holds scripted replies to the request's own schema.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import Ajv from "ajv";
import { site } from "../support/site.js";

export const KEY = "sk-test-0123456789";
const KEYWORDS = ["type", "properties", "required", "additionalProperties", "items", "minItems", "enum", "description"];
/** Anthropic refuses a schema that is too large, and reports put the limit between this many properties and 80. */
const MAX_PROPERTIES = 68;

/** A valid review of a page, with these fields changed. */
export const opinion = (fields) => ({ rulings: [], findings: [], checks: [], jargon: [], decisions: [], summary: "Fine.", level: 4, score: 90, ...fields });
export const claim = (fields) => ({
  shot: "", element: "", quote: "", other_shot: "", other_quote: "", absent: "", criterion: "", file: "", line: 0, code: "",
  description: "It is wrong.", recommendation: "Mend it.", category: "content", severity: "high", ...fields,
});
export const ruling = (status, shot, fields) => ({ explanation: "As seen.", shot, element: "", quote: "", other_pages: [], flow_to_add: "", about_dates: false, status, ...fields });
export const recheck = (id, status) => ({ id, explanation: "As seen.", shot: "", element: "", quote: "", status, severity: "high" });
export const calls = (...all) => ({ calls: all.map((fields) => ({ page: "", target: "", query: "", from: 0, ...fields })), pages: [] });

/** Says of every page what `said` says, except that a finding or a ruling goes with the page of its shot. */
function forEachPage(said, { pages, criteria }, schema) {
  const entry = ({ name: page, shots }, at) => {
    const isHere = ({ shot }) => shots.includes(shot) || (at === 0 && !pages.some((other) => other.shots.includes(shot)));
    if (!criteria.length) return { page, ...said, findings: said.findings.filter(isHere) };
    const ruled = criteria.filter((id) => said[id] && isHere(said[id]));
    return { page, rulings: ruled.map((criterion) => ({ criterion, ...said[criterion] })), not_concerned: criteria.filter((id) => !ruled.includes(id)) };
  };
  return { ...(schema.properties.calls && { calls: [] }), pages: pages.map(entry) };
}

/** Returns the number of its properties. */
function checkSchema(schema) {
  for (const keyword of Object.keys(schema)) assert.ok(KEYWORDS.includes(keyword), `schema keyword ${keyword}`);
  assert.ok(!(schema.minItems > 1));
  if (schema.items) return checkSchema(schema.items);
  if (schema.type !== "object") return 0;
  assert.equal(schema.additionalProperties, false);
  assert.deepEqual(schema.required, Object.keys(schema.properties));
  return Object.values(schema.properties).reduce((sum, property) => sum + 1 + checkSchema(property), 0);
}

function image(mediaType, data) {
  assert.ok(data.length <= 5 << 20, "an image is too large");
  const bytes = Buffer.from(data, "base64");
  assert.equal(mediaType, bytes[0] === 0x89 ? "image/png" : "image/jpeg");
  if (mediaType === "image/jpeg") return { bytes, tokens: 1568 };
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  const tokens = Math.ceil(width / 28) * Math.ceil(height / 28);
  assert.ok(Math.max(width, height, tokens) <= 1568, "an image would be shrunk");
  return { bytes, width, height, tokens };
}

const anthropic = {
  key: (headers) => headers["x-api-key"],
  read(body, headers) {
    assert.equal(headers["anthropic-version"], "2026-10-21");
    for (const field of ["temperature", "top_p", "top_k", "tool_choice"]) assert.ok(!(field in body), field);
    assert.ok(body.max_tokens > 0 && body.messages.at(-1).role === "user", "max_tokens is needed, and no prefill");
    assert.ok(body.messages.every(({ role }) => role !== "system"));
    assert.equal(body.output_config.format.type, "json_schema");
    const blocks = [...body.system, ...body.messages.flatMap(({ content }) => content)];
    assert.ok(blocks.filter((block) => block.cache_control).length <= 4, "too many cache breakpoints");
    const read = ({ text, source, cache_control }) => ({ ...(source ? image(source.media_type, source.data) : { text }), cache_control });
    return { blocks: blocks.map(read), systemBlocks: body.system.length, schema: body.output_config.format.schema };
  },
  write: ({ text, stop }, { tokens, cached, output }) => ({
    content: [{ type: "thinking", thinking: "{not the reply}" }, { type: "text", text }],
    stop_reason: { cut: "max_tokens", refusal: "refusal", unenforced: "schema_enforcement_failed" }[stop] ?? "end_turn",
    usage: { input_tokens: tokens - cached, cache_read_input_tokens: cached, cache_creation_input_tokens: 0, output_tokens: output },
  }),
};

const openai = {
  key: (headers) => headers.authorization?.replace("Bearer ", ""),
  read(body) {
    assert.ok(!(/^o\d/.test(body.model) && body.max_tokens), "'max_tokens' is not supported. Use 'max_completion_tokens'.");
    assert.ok((body.max_tokens ?? body.max_completion_tokens) > 0);
    const { name, strict, schema } = body.response_format.json_schema;
    assert.ok(name && strict);
    const read = ({ text, image_url }) => (image_url ? image(...image_url.url.match(/^data:(.+?);base64,(.*)$/).slice(1)) : { text });
    const [system, user] = body.messages;
    return { blocks: [{ text: system.content }, ...user.content.map(read)], systemBlocks: 1, schema };
  },
  write: ({ text, stop }, { tokens, output }) => ({
    choices: [{ message: stop === "refusal" ? { content: null, refusal: text } : { content: text }, finish_reason: stop === "cut" ? "length" : "stop" }],
    usage: { prompt_tokens: tokens, completion_tokens: output },
  }),
};

/**
 * `script(asked, count)` gives an `opinion`, a `ruling` by each criterion's id, a whole reply such as `calls`, a raw
 * `{ text, stop }`, or `{ status, error, headers }`.
 * `asked` has `system`, `text`, `images`, `pages`, `shots`, `criteria`, `tokens`, `cached` and `at`.
 * Past `context` tokens a request is cut without a word, as Ollama does.
 */
export async function modelServer(script = () => opinion()) {
  const server = { asked: [], attempts: 0, mostAtOnce: 0, tokens: 0, context: Infinity };
  const cache = new Set();
  let open = 0;

  async function answer(protocol, request) {
    const body = await json(request);
    if (protocol.key(request.headers) !== KEY) return [401, { error: { type: "authentication_error", message: `bad key ${protocol.key(request.headers)}` } }];
    assert.ok(body.model && Number(request.headers["content-length"]) <= 32e6);
    const { blocks, systemBlocks, schema } = protocol.read(body, request.headers);
    assert.ok(checkSchema(schema) <= MAX_PROPERTIES, "the schema is too large");
    assert.ok(blocks.every(({ text }) => text !== ""), "a text block is empty");
    const count = (some) => some.reduce((sum, block) => sum + (block.tokens ?? Math.ceil(block.text.length / 4)), 0);
    const textOf = (some) => some.map((block) => block.text ?? "").join("\n");
    const prefixes = blocks.flatMap((block, at) => (block.cache_control ? [blocks.slice(0, at + 1)] : []));
    const identity = (prefix) => JSON.stringify([schema, prefix.map((block) => block.text ?? block.bytes.toString("base64"))]);
    const text = textOf(blocks.slice(systemBlocks));
    const shotsIn = (some) => [...some.matchAll(/^## Shot (.+)$/gm)].map((match) => match[1]);
    const asked = {
      body, text, at: Date.now(), tokens: count([...blocks, { text: JSON.stringify(schema) }]),
      system: textOf(blocks.slice(0, systemBlocks)),
      images: blocks.filter((block) => block.bytes),
      pages: text.split(/^# Page /m).slice(1).map((section) => ({ name: section.split("\n")[0], shots: shotsIn(section) })),
      shots: shotsIn(text),
      criteria: /Rule on ([c\d, ]+)\./.exec(text)?.[1].split(", ") ?? [],
      cached: count(prefixes.findLast((prefix) => cache.has(identity(prefix))) ?? []),
    };
    assert.ok(asked.images.length <= 20, "too many images");
    const reply = await script(asked, server.asked.push(asked));
    if (reply.status) return [reply.status, { error: reply.error ?? { type: "api_error", message: "trouble" } }, reply.headers];
    const whole = "text" in reply || reply.pages ? reply : forEachPage(reply, asked, schema);
    assert.ok("text" in reply || new Ajv().validate(schema, whole), "the scripted reply does not fit the schema");
    const written = "text" in reply ? reply : { text: JSON.stringify(whole) };
    const output = count([written]);
    prefixes.forEach((prefix) => cache.add(identity(prefix)));
    server.tokens += asked.tokens + output;
    return [200, protocol.write(written, { ...asked, output, tokens: Math.min(asked.tokens, server.context) })];
  }

  const route = (protocol) => async (request, response) => {
    server.attempts++;
    server.mostAtOnce = Math.max(server.mostAtOnce, ++open);
    const invalid = (error) => [400, { error: { type: "invalid_request_error", message: error.message } }];
    const [status, body, headers] = await answer(protocol, request).catch(invalid);
    open--;
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  };
  const { url, close } = await site({ "/v1/messages": route(anthropic), "/v1/chat/completions": route(openai) });
  return Object.assign(server, { url, close });
}
