// Callers of the operator's HTTP side: users with roles, and workers.
import { eventually } from "./cluster.js";
import { fetchOperator } from "./forward.js";
import { capture, quick, workspace } from "./index.js";

async function tokenFor(ns, name, rules) {
  const rbac = { apiVersion: "rbac.authorization.k8s.io/v1", metadata: { name } };
  await ns.apply(
    { apiVersion: "v1", kind: "ServiceAccount", metadata: { name } },
    { ...rbac, kind: "Role", rules },
    { ...rbac, kind: "RoleBinding", roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "Role", name }, subjects: [{ kind: "ServiceAccount", name, namespace: ns.name }] },
  );
  return (await ns.kubectl(["create", "token", name])).trim();
}

/** Resolves to the token of a new service account that may use `verbs` on both kinds in `ns`. */
export const userToken = (ns, name, verbs) => tokenFor(ns, name, [{ apiGroups: ["sightline.dev"], resources: ["acceptancereviews", "visualcaptures"], verbs }]);

/** Resolves to the path of a kubeconfig for a new service account that has these rules in `ns`. */
export async function kubeconfigFor(ns, name, rules) {
  const config = JSON.parse(await ns.kubectl(["config", "view", "--minify", "--flatten", "--output", "json"]));
  config.users[0].user = { token: await tokenFor(ns, name, rules) };
  return workspace().write("kubeconfig", JSON.stringify(config));
}

/** Resolves to `{ status, body }`, with the body parsed if it is JSON. */
export async function call(token, method, path, body) {
  const response = await fetchOperator(path, { method, body, headers: token ? { authorization: `Bearer ${token}` } : {} });
  const isJson = response.headers.get("content-type") === "application/json";
  return { status: response.status, body: await (isJson ? response.json() : response.text()) };
}

/** The token that `pod` gets by projecting one for the artifact API, as any pod can. */
export async function podToken(ns, pod) {
  const binding = ["--bound-object-kind", "Pod", "--bound-object-name", pod];
  return (await ns.kubectl(["create", "token", "default", "--audience", "sightline.dev/artifacts", ...binding])).trim();
}

/** Starts a capture whose worker stays alive, waiting for a Service that has no pods. */
export async function waitingWorker(ns, name) {
  const service = { apiVersion: "v1", kind: "Service", metadata: { name }, spec: { ports: [{ port: 80 }] } };
  const target = { url: `http://${name}.${ns.name}.svc`, readyTimeout: "8m" };
  await ns.apply(service, capture(quick(target.url, { target }), name));
  const selector = `sightline.dev/name=${name}`;
  const pod = await eventually(`the worker of ${name}`, async () => (await ns.list("pods", selector)).find((one) => one.status.phase === "Running"));
  const [job] = await ns.list("jobs", selector);
  const order = job.metadata.annotations["sightline.dev/order"];
  const token = await ns.kubectl(["exec", pod.metadata.name, "--", "cat", "/var/run/sightline/token"]);
  return { pod: pod.metadata.name, job, order, scope: order.split("/orders/")[0], token };
}
