// One-time codes (RFC 6238).

import { createHmac } from "node:crypto";
import { Failure } from "../failure.js";

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/**
 * @param {string} key Base32, or an `otpauth://` address.
 * @param {number} now Milliseconds since 1970.
 * @returns {{code: string, validFor: number}}
 */
export function totp(key, now) {
  const given = key.startsWith("otpauth://") ? new URL(key).searchParams : new URLSearchParams({ secret: key });
  const letters = [...(given.get("secret") ?? "").toUpperCase().replace(/[-\s=]/g, "")];
  if (!letters.length || letters.some((letter) => !BASE32.includes(letter))) {
    throw new Failure("InvalidInput", "the key in totpFrom is neither base32 nor an otpauth:// address");
  }
  const bits = letters.map((letter) => BASE32.indexOf(letter).toString(2).padStart(5, "0")).join("");
  const secret = Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2)));
  const [period, digits] = [Number(given.get("period") ?? 30) * 1000, Number(given.get("digits") ?? 6)];
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(now / period)));
  const mac = createHmac(given.get("algorithm") ?? "sha1", secret).update(counter).digest();
  const number = mac.readUInt32BE(mac[mac.length - 1] & 0xf) & 0x7fffffff;
  return { code: String(number % 10 ** digits).padStart(digits, "0"), validFor: period - (now % period) };
}
