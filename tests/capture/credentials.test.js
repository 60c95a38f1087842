import assert from "node:assert/strict";
import { test } from "node:test";
import { credentialsIn } from "../../browser/src/secrets/credentials.js";

const TOKEN = "9c1185a5c5e9fc54612808977ee8f548b2258d31";
const UUID = "0b9f3c1e-77aa-4c0d-9e21-5d6f7a8b9c0d";

test("a stored token is found under any name, however deep it lies", () => {
  const nested = JSON.stringify({ a: JSON.stringify({ b: TOKEN }) });
  for (const entry of [["access", TOKEN], ["t", TOKEN], ["user", `{"key":"${TOKEN}"}`], ["state", nested]]) {
    assert.deepEqual([...new Set(credentialsIn([entry]))], [TOKEN], entry.join());
  }
  assert.deepEqual(credentialsIn([["app", `{"sid":"${UUID}"}`]]), [UUID]);
});

test("ids, dates, addresses and preferences are not", () => {
  const user = JSON.stringify({ projectId: TOKEN, team: UUID, seen: "2026-05-03T09:05:00.000Z", home: "/p/a1b2c3d4e5f6a7b8" });
  assert.deepEqual(credentialsIn([["user", user], ["flag", "new-checkout-banner-v2"]]), []);
});
