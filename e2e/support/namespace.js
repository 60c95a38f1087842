// A namespace of a test's own, under Pod Security `restricted`.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseAllDocuments } from "yaml";
import { root, sightline } from "../../tests/support/sightline.js";
import { PATIENCE, kubectl } from "./cluster.js";
import { checkConditions, isFinished } from "./conditions.js";
import { operatorLog } from "./release.js";

export const parseYaml = (text) => parseAllDocuments(text).map((document) => document.toJS()).filter(Boolean);

/** The documents in a YAML file of the repository. */
export const readYaml = (path) => parseYaml(readFileSync(join(root, path), "utf8"));

/** Creates a namespace that goes when the test `t` ends, unless KEEP is set. For a whole file, pass `{ after }`. */
export async function namespace(t, purpose) {
  const created = await Namespace.ensure(`e2e-${purpose}-${randomBytes(3).toString("hex")}`);
  if (!process.env.KEEP) t.after(() => kubectl(["delete", "namespace", created.name, "--wait=false", "--ignore-not-found"]));
  return created;
}

export class Namespace {
  static async ensure(name) {
    const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
    const self = new Namespace();
    self.name = name;
    await self.apply(
      { apiVersion: "v1", kind: "Namespace", metadata: { name, labels } },
      // Pods are refused until this exists, and the cluster makes it only a moment later.
      { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "default" } },
    );
    return self;
  }

  kubectl(args, options) {
    return kubectl(["--namespace", this.name, ...args], options);
  }

  /** The CLI, aimed at this namespace. Resolves to `{ code, stdout, stderr }`. */
  sightline(args, options) {
    return sightline([...args, "--namespace", this.name], options);
  }

  apply(...items) {
    const input = JSON.stringify({ apiVersion: "v1", kind: "List", items: items.flat() });
    return this.kubectl(["apply", "--server-side", "--force-conflicts", "--filename", "-"], { input });
  }

  patch(kind, name, patch) {
    return this.kubectl(["patch", kind, name, "--type", "merge", "--patch", JSON.stringify(patch)]);
  }

  annotate(kind, name, key, value) {
    return this.patch(kind, name, { metadata: { annotations: { [key]: value } } });
  }

  async get(kind, name) {
    const resource = JSON.parse(await this.kubectl(["get", kind, name, "--output", "json"]));
    checkConditions(resource);
    return resource;
  }

  async list(kind, selector = "") {
    const { items } = JSON.parse(await this.kubectl(["get", kind, "--selector", selector, "--output", "json"]));
    items.forEach(checkConditions);
    return items;
  }

  /** Resolves to the first version of the resource for which `holds` is true. It need not exist yet. */
  async until(kind, name, holds) {
    const watch = ["get", kind, "--namespace", this.name, "--field-selector", `metadata.name=${name}`, "--watch"];
    const child = spawn("kubectl", [...watch, "--output", 'jsonpath={@}{"\\n"}'], { timeout: PATIENCE, stdio: ["ignore", "pipe", "inherit"] });
    let last;
    try {
      for await (const line of createInterface(child.stdout)) {
        last = JSON.parse(line);
        checkConditions(last);
        if (holds(last)) return last;
      }
    } finally {
      child.kill();
    }
    const seen = [JSON.stringify(last?.status, null, 2), await this.kubectl(["get", "pods,events"]), await operatorLog()];
    throw new Error(`timed out waiting for ${kind} ${name}: ${holds}\n${seen.join("\n")}`);
  }

  /** Waits for the finished answer to the present spec and request, from run number `run` or a later one. */
  finished(name, { kind = "acceptancereview", run = 0 } = {}) {
    return this.until(kind, name, (resource) => isFinished(resource) && (resource.status.run ?? 0) >= run);
  }

  /** Applies a review or a capture, and resolves to it once it has finished. */
  async run(resource) {
    await this.apply(resource);
    return this.finished(resource.metadata.name, { kind: resource.kind });
  }

  /** Deploys the Deployment and Service `name` from these documents, and resolves to its URL once it is rolled out. */
  async deploy(name, documents) {
    await this.apply(documents);
    await this.kubectl(["rollout", "status", `deployment/${name}`, "--timeout", "4m"]);
    return `http://${name}.${this.name}.svc`;
  }

  /** Deploys the Node program that `command` starts, which listens on port 8000. `pod` may change the pod's spec. */
  async program(name, command, pod = () => {}) {
    const [deployment, service] = JSON.parse(JSON.stringify(shopDocuments("clean")).replaceAll('"shop"', `"${name}"`));
    const { spec } = deployment.spec.template;
    Object.assign(spec, { terminationGracePeriodSeconds: 1 }).containers[0].command = command;
    pod(spec, spec.containers[0]);
    return this.deploy(name, [deployment, service]);
  }

  /** The Service's IP address as a URL, which hides the workloads behind it from the operator. */
  async address(service) {
    return `http://${(await this.get("service", service)).spec.clusterIP}`;
  }

  /** Deploys the shop, or rolls it over to another variant: clean, demo, restyled or broken. */
  shop(variant = "clean") {
    return this.deploy("shop", shopDocuments(variant));
  }
}

export function shopDocuments(variant) {
  const [deployment, service] = readYaml("demo/shop.yaml");
  deployment.spec.template.spec.containers[0].env[0].value = variant;
  return [deployment, service];
}
