// What Argo CD and Flux make of a resource, by the health checks in examples/.
import { attempt, eventually, kubectl, run } from "./cluster.js";
import { readYaml } from "./namespace.js";

function lua(value) {
  if (typeof value === "string") return `"${[...Buffer.from(value)].map((byte) => `\\${byte}`).join("")}"`;
  if (value === null) return "nil";
  if (Array.isArray(value)) return `{${value.map(lua)}}`;
  if (typeof value === "object") return `{${Object.entries(value).map(([key, item]) => `[${lua(key)}]=${lua(item)}`)}}`;
  return String(value);
}

/** Healthy, Progressing, Degraded or Suspended. As in Argo CD, the script has no string library. */
export async function argoHealth(resource) {
  const input = `
    local script = assert(loadfile("examples/argo-cd/health.lua"))
    local health = setfenv(script, { obj = ${lua(resource)}, ipairs = ipairs, pairs = pairs })()
    assert(type(health.message) == "string", "no message")
    io.write(health.status)`;
  return run("lua5.1", ["-"], { input });
}

/**
 * Resolves to a function from a resource to inProgress, failed or current. The API server, which has Flux's CEL
 * library, does the evaluating: a policy refuses every sample and gives the outcome as its reason.
 */
export async function fluxHealth(t, ns) {
  const [expressions] = readYaml("examples/flux/shop.yaml")[0].spec.healthCheckExprs;
  const firstTrue = `${["inProgress", "failed", "current"].map((name) => `(${expressions[name]}) ? '${name}' : `).join("")}'inProgress'`;
  const bound = ["metadata", "spec", "status"].reduce((inner, name) => `[object.sample.${name}].map(${name}, ${inner})[0]`, firstTrue);

  const group = `${ns.name}.example.com`;
  const admission = { apiVersion: "admissionregistration.k8s.io/v1", metadata: { name: ns.name } };
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const items = [
    {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: `samples.${group}` },
      spec: { group, scope: "Cluster", names: { kind: "Sample", plural: "samples" }, versions: [{ name: "v1", served: true, storage: true, schema }] },
    },
    {
      ...admission,
      kind: "ValidatingAdmissionPolicy",
      spec: {
        matchConstraints: { resourceRules: [{ apiGroups: [group], apiVersions: ["v1"], operations: ["CREATE"], resources: ["samples"] }] },
        validations: [{ expression: "false", messageExpression: `'outcome=' + ${bound}` }],
      },
    },
    { ...admission, kind: "ValidatingAdmissionPolicyBinding", spec: { policyName: ns.name, validationActions: ["Deny"] } },
  ];
  await ns.apply(items);
  t.after(() => kubectl(["delete", "--wait=false", "--filename", "-"], { input: JSON.stringify({ apiVersion: "v1", kind: "List", items }) }));

  async function evaluate(sample) {
    const input = JSON.stringify({ apiVersion: `${group}/v1`, kind: "Sample", metadata: { name: "sample" }, sample });
    const { stderr } = await attempt("kubectl", ["create", "--raw", `/apis/${group}/v1/samples?dryRun=All`, "--filename", "-"], { input });
    return stderr.match(/outcome=(\w+)/)?.[1];
  }
  await eventually("the policy to take effect", () => evaluate({ metadata: { generation: 1 }, spec: {}, status: { observedGeneration: -1 } }));
  return evaluate;
}
