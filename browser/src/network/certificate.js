import { generateKeyPair } from "node:crypto";
import { promisify } from "node:util";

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
