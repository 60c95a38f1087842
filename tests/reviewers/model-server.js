// Stands in for a hosted model over both HTTP protocols. It refuses what the providers document that they refuse,
// keeps a prompt cache as Anthropic describes it, and holds scripted replies to the request's own schema.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import Ajv from "ajv";
import { site } from "../support/site.js";

export const KEY = "sk-test-0123456789";
const KEYWORDS = ["type", "properties", "required", "additionalProperties", "items", "enum", "description"];

/** A valid review, with these fields changed. */
export const opinion = (fields) => ({ findings: [], checks: [], jargon: [], decisions: [], summary: "Fine.", level: 4, score: 90, ...fields });
export const claim = (fields) => ({ shot: "", element: "", quote: "", criterion: "", description: "It is wrong.", recommendation: "Mend it.", category: "content", severity: "high", ...fields });
export const ruling = (status, shot, fields) => ({ explanation: "As seen.", shot, element: "", quote: "", status, ...fields });

function checkSchema(schema) {
  for (const keyword of Object.keys(schema)) assert.ok(KEYWORDS.includes(keyword), `schema keyword ${keyword}`);
  if (schema.items) checkSchema(schema.items);
  if (schema.type !== "object") return;
  assert.equal(schema.additionalProperties, false);
  assert.deepEqual(schema.required, Object.keys(schema.properties));
  Object.values(schema.properties).forEach(checkSchema);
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
  write: ({ text, stop }, { tokens, cached }) => ({
    content: [{ type: "thinking", thinking: "{not the reply}" }, { type: "text", text }],
    stop_reason: { cut: "max_tokens", refusal: "refusal", unenforced: "schema_enforcement_failed" }[stop] ?? "end_turn",
    usage: { input_tokens: tokens - cached, cache_read_input_tokens: cached, cache_creation_input_tokens: 0, output_tokens: 100 },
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
  write: ({ text, stop }, { tokens }) => ({
    choices: [{ message: stop === "refusal" ? { content: null, refusal: text } : { content: text }, finish_reason: stop === "cut" ? "length" : "stop" }],
    usage: { prompt_tokens: tokens, completion_tokens: 100 },
  }),
};

/**
 * `script(asked, count)` gives a reply that fits the schema, a raw `{ text, stop }`, or `{ status, error, headers }`.
 * `asked` has `system`, `text`, `images`, `shots`, `criteria`, `tokens`, `cached` and `at`.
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
    checkSchema(schema);
    assert.ok(blocks.every(({ text }) => text !== ""), "a text block is empty");
    const count = (some) => some.reduce((sum, block) => sum + (block.tokens ?? Math.ceil(block.text.length / 4)), 0);
    const textOf = (some) => some.map((block) => block.text ?? "").join("\n");
    const prefixes = blocks.flatMap((block, at) => (block.cache_control ? [blocks.slice(0, at + 1)] : []));
    const identity = (prefix) => JSON.stringify([schema, prefix.map((block) => block.text ?? block.bytes.toString("base64"))]);
    const text = textOf(blocks.slice(systemBlocks));
    const asked = {
      body, text, at: Date.now(), tokens: count(blocks),
      system: textOf(blocks.slice(0, systemBlocks)),
      images: blocks.filter((block) => block.bytes),
      shots: [...text.matchAll(/^## Shot (.+)$/gm)].map((match) => match[1]),
      criteria: schema.properties.findings ? [] : schema.required,
      cached: count(prefixes.findLast((prefix) => cache.has(identity(prefix))) ?? []),
    };
    assert.ok(asked.images.length <= 20, "too many images");
    const reply = await script(asked, server.asked.push(asked));
    if (reply.status) return [reply.status, { error: reply.error ?? { type: "api_error", message: "trouble" } }, reply.headers];
    assert.ok("text" in reply || new Ajv().validate(schema, reply), "the scripted reply does not fit the schema");
    prefixes.forEach((prefix) => cache.add(identity(prefix)));
    server.tokens += asked.tokens + 100;
    return [200, protocol.write("text" in reply ? reply : { text: JSON.stringify(reply) }, { ...asked, tokens: Math.min(asked.tokens, server.context) })];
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
