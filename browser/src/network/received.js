// The JSON replies that a page received from the addresses in `keepReplies`.

/** @import { BrowserContext, Page, Response } from "playwright-core" */
/** @import { Plan } from "../protocol.js" */
import { within } from "../failure.js";
import { matches } from "./patterns.js";

/** More than this is polling or bulk data, which no reviewer would read. */
const MAX_REPLIES = 20;
const MAX_BYTES = 256 * 1024;
/** How long a body is waited for once its shot has been taken. */
const PATIENCE = 2000;

const CREDENTIAL = /passw|passphrase|secret|token|jwt|credential|authoriz|cookie|session|csrf|xsrf|signature|(api|access|private|signing)[-_]?key|^(pwd|pin|otp|cvv|cvc|ssn)$/i;
const WEB_TOKEN = /\beyJ[\w-]+\.[\w-]+\.[\w-]*/g;

/**
 * A field's name stays, so that a reviewer can still report that it is sent.
 * @param {string} name
 * @param {unknown} value
 */
function withoutCredential(name, value) {
  if (CREDENTIAL.test(name) && value !== null && typeof value !== "boolean") return "[redacted]";
  return typeof value === "string" ? value.replace(WEB_TOKEN, "[redacted]") : value;
}

/** @param {Response} response */
async function read(response) {
  const body = await response.body();
  const json = body.length > MAX_BYTES ? JSON.stringify(`${body.length} bytes, too many to keep`) : JSON.stringify(JSON.parse(body.toString()), withoutCredential);
  // A query may hold a token.
  return { path: `${response.request().method()} ${new URL(response.url()).pathname} (${response.status()})`, json };
}

export class Received {
  /** @type {Promise<{path: string, json: string} | undefined>[]} */
  #replies = [];

  /**
   * @param {Page | BrowserContext} source
   * @param {Plan} plan
   */
  constructor(source, { keepReplies }) {
    if (!keepReplies.length) return;
    /** @type {Page} */ (source).on("response", (response) => {
      const isData = ["fetch", "xhr"].includes(response.request().resourceType()) && /[/+]json\b/.test(response.headers()["content-type"] ?? "");
      const isWanted = isData && this.#replies.length < MAX_REPLIES && keepReplies.some((pattern) => matches(pattern, response.url()));
      if (isWanted) this.#replies.push(read(response).catch(() => undefined));
    });
  }

  forget() {
    this.#replies = [];
  }

  /** Those since the last call. */
  async take() {
    const replies = await Promise.all(this.#replies.splice(0).map((reply) => within(PATIENCE, reply, () => undefined)));
    return replies.filter((reply) => reply !== undefined).sort((a, b) => (a.path + a.json).localeCompare(b.path + b.json));
  }
}
