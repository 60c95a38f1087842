// Encrypts what shards leave for one another in the store, with a key that only holders of the capture's Secrets have.

import { createCipheriv, createDecipheriv, randomBytes, scrypt } from "node:crypto";
import { Failure } from "../failure.js";

/**
 * Passwords are guessable, so the key is slow to derive.
 * @param {string[]} secrets
 * @param {Buffer} salt
 * @returns {Promise<Buffer>}
 */
function keyOf(secrets, salt) {
  return new Promise((resolve, reject) => {
    scrypt(JSON.stringify(secrets), salt, 32, (error, key) => (error ? reject(error) : resolve(key)));
  });
}

/**
 * @param {unknown} value
 * @param {string[]} secrets
 */
export async function encrypt(value, secrets) {
  const [salt, nonce] = [randomBytes(16), randomBytes(12)];
  const cipher = createCipheriv("aes-256-gcm", await keyOf(secrets, salt), nonce);
  const text = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
  return [salt, nonce, cipher.getAuthTag(), text].map((part) => part.toString("base64")).join(".");
}

/**
 * @param {string} encrypted
 * @param {string[]} secrets
 */
export async function decrypt(encrypted, secrets) {
  const [salt, nonce, tag, text] = encrypted.split(".").map((part) => Buffer.from(part, "base64"));
  const cipher = createDecipheriv("aes-256-gcm", await keyOf(secrets, salt), nonce).setAuthTag(tag);
  try {
    return JSON.parse(Buffer.concat([cipher.update(text), cipher.final()]).toString());
  } catch {
    throw new Failure("SecretChanged", "one of the capture's Secrets changed while it ran. Start a new run.");
  }
}
