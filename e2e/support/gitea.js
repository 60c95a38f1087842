// Gitea in a test's namespace, with an admin `demo`.
import { giteaSettings } from "../../tests/support/apps/gitea.js";
import { PASSWORD } from "../../tests/support/apps/process.js";
import { secret } from "../../tests/support/sightline.js";
import { shopDocuments } from "./namespace.js";

/** With `tls`, which has the texts of `cert.pem` and `key.pem`, it serves HTTPS. Resolves as `ns.deploy` does. */
export function deployGitea(ns, tls) {
  const scheme = tls ? "https" : "http";
  const keys = tls && { CERT_FILE: "/settings/cert.pem", KEY_FILE: "/settings/key.pem" };
  const settings = giteaSettings({ PROTOCOL: scheme, HTTP_PORT: 8000, ROOT_URL: `${scheme}://gitea.${ns.name}.svc/`, ...keys });
  const [deployment, service] = JSON.parse(JSON.stringify(shopDocuments("clean")).replaceAll("shop", "gitea"));
  const pod = deployment.spec.template.spec;
  const volumes = [{ name: "data", emptyDir: { medium: "Memory" } }, { name: "settings", secret: { secretName: "gitea" } }];
  Object.assign(pod, { volumes, enableServiceLinks: false, terminationGracePeriodSeconds: 1 });
  pod.containers[0].volumeMounts = [{ name: "data", mountPath: "/tmp" }, { name: "settings", mountPath: "/settings" }];
  pod.containers[0].readinessProbe.httpGet = { path: "/api/healthz", port: 8000, scheme: scheme.toUpperCase() };
  service.spec.ports[0].port = tls ? 443 : 80;
  return ns.deploy("gitea", [secret("gitea", { "app.ini": settings, password: PASSWORD, ...tls }), deployment, service]);
}
