// Deploys the applications in e2e/apps.
import { secret } from "../../tests/support/sightline.js";
import { shopDocuments } from "./namespace.js";

/** The shop's Deployment and Service, around another image. */
function documents(name, port, path, secretName) {
  const [deployment, service] = JSON.parse(JSON.stringify(shopDocuments()).replaceAll("shop", name));
  const [container] = deployment.spec.template.spec.containers;
  Object.assign(container, { env: [], envFrom: [{ secretRef: { name: secretName } }] });
  container.readinessProbe.httpGet = { path, port };
  container.volumeMounts = [{ name: "data", mountPath: "/tmp" }];
  // SeaweedFS would take the Service's S3_PORT for a setting.
  Object.assign(deployment.spec.template.spec, { enableServiceLinks: false, terminationGracePeriodSeconds: 1, volumes: [{ name: "data", emptyDir: {} }] });
  service.spec.ports[0].targetPort = port;
  return [deployment, service];
}

/** Django's admin, whose user `admin` has this password. Resolves to its URL and a reference to the password. */
export async function django(ns, password) {
  const key = "DJANGO_SUPERUSER_PASSWORD";
  const url = await ns.deploy("django", [secret("admin", { [key]: password }), ...documents("django", 8000, "/admin/login/", "admin")]);
  return { url, passwordFrom: { secretKeyRef: { name: "admin", key } } };
}

/** SeaweedFS with one bucket. Resolves to the environment that reaches it, and its administrator's shell. */
export async function s3(ns, bucket) {
  const keys = { AWS_ACCESS_KEY_ID: "sightline", AWS_SECRET_ACCESS_KEY: "only-for-tests" };
  const url = await ns.deploy("s3", [secret("keys", keys), ...documents("s3", 8333, "/status", "keys")]);
  const shell = (input) => ns.kubectl(["exec", "--stdin", "deployment/s3", "--", "weed", "shell", "-master", "127.0.0.1:9333"], { input });
  await shell(`s3.bucket.create -name ${bucket}\n`);
  const env = { ...keys, AWS_ENDPOINT: url, AWS_REGION: "us-east-1", AWS_ALLOW_HTTP: "true" };
  return { env: Object.entries(env).map(([name, value]) => ({ name, value })), shell };
}
