// The binary's redactor passes the same table. A case's `page` or `log` replaces `clean` for that kind of text.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Redactor } from "../../browser/src/secrets/redact.js";

for (const { name, secrets, text, clean, page = clean } of JSON.parse(readFileSync(new URL("redaction.json", import.meta.url), "utf8"))) {
  test(name, () => {
    const redactor = new Redactor(secrets);
    assert.equal(redactor.text(text), page);
    assert.deepEqual(redactor.value({ text }), { text: page });
  });
}
