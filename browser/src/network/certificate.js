// Certificates: the gateway's own, and what is said of one that is refused.

import { generateKeyPair } from "node:crypto";
import { promisify } from "node:util";
import { Failure } from "../failure.js";

/** How Node.js, Chromium and Firefox say it. */
const REFUSED = /(?<![-.\w])certificate(?![-\w]|\.\w)|ERR_CERT_|SEC_ERROR_|BAD_CERT|MOZILLA_PKIX/i;
const WRONG_NAME = /altnames|COMMON_NAME|CERT_DOMAIN/i;

/**
 * The failure to report, if the `cause` of a failed request is a certificate.
 * @param {string} url
 * @param {string} cause
 */
export function certificateFailure(url, cause) {
  if (!REFUSED.test(cause.replace(/\w+:\/\/\S+/g, ""))) return undefined;
  const advice = WRONG_NAME.test(cause) ? "If that is meant, give the name that it has in target.certificateName" : /expired|not yet valid|DATE_INVALID/i.test(cause) ? "Renew it" : "For a private CA, set target.caFrom";
  return new Failure("CertificateInvalid", `a certificate on the way to ${url.split("?")[0]} was refused: ${cause.trim().replace(/\.$/, "")}. ${advice}.`);
}

/** @type {ReturnType<typeof create> | undefined} */
let made;

/** A throwaway self-signed certificate, for the hop between the browser and the gateway. */
export function selfSigned() {
  return (made ??= create());
}

async function create() {
  // Most captures need no certificate, and so do not load the library.
  const { pki, md } = (await import("node-forge")).default;
  const { publicKey, privateKey } = await promisify(generateKeyPair)("rsa", {
    modulusLength: 2048,
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
  const certificate = pki.createCertificate();
  const name = [{ name: "commonName", value: "Sightline" }];
  certificate.publicKey = pki.publicKeyFromPem(publicKey);
  certificate.serialNumber = "01";
  certificate.validity = { notBefore: new Date("2020-01-01"), notAfter: new Date("2049-12-31") };
  certificate.setSubject(name);
  certificate.setIssuer(name);
  certificate.sign(pki.privateKeyFromPem(privateKey), md.sha256.create());
  return { key: privateKey, cert: pki.certificateToPem(certificate) };
}
