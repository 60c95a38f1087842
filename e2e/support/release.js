// The Helm release that scripts/deploy installed and that all tests share.
import { helm, kubectl } from "./cluster.js";

export const RELEASE = "sightline";
export const SYSTEM = "sightline-system";
export const CHART = "charts/sightline";

const inSystem = ["--namespace", SYSTEM];
const selector = ["--selector", "app.kubernetes.io/name=sightline"];

export const releaseValues = async () => JSON.parse(await helm(["get", "values", RELEASE, ...inSystem, "--output", "json"]));

/** The names of the two images under test. */
export async function images() {
  const { image, browserImage } = await releaseValues();
  return { operator: `${image.repository}:${image.tag}`, browser: `${browserImage.repository}:${browserImage.tag}` };
}

/** The operator's pods, but for those that are shutting down. */
export async function operatorPods() {
  const { items } = JSON.parse(await kubectl(["get", "pods", ...inSystem, ...selector, "--output", "json"]));
  return items.filter((pod) => !pod.metadata.deletionTimestamp);
}

export const operatorLog = (lines = 40) => kubectl(["logs", ...inSystem, ...selector, "--tail", String(lines)]);

// What follows disturbs every other test, so it is for *.solo.test.js files, which run one at a time.

const operatorReady = () => kubectl(["rollout", "status", ...inSystem, `deployment/${RELEASE}`, "--timeout", "4m"]);

/** Installs or upgrades the release with exactly these values. */
export async function install(values, chart = CHART) {
  await helm(["upgrade", "--install", RELEASE, chart, ...inSystem, "--force-conflicts", "--values", "-"], { input: JSON.stringify(values) });
  await operatorReady();
}

/** Replaces top-level values of the release until the test `t` ends. For a whole file, pass `{ after }`. */
export async function reconfigure(t, changes) {
  const values = await releaseValues();
  t.after(() => install(values));
  await install({ ...values, ...changes });
}

export async function scaleOperator(replicas) {
  await kubectl(["scale", ...inSystem, `deployment/${RELEASE}`, "--replicas", String(replicas)]);
  await (replicas > 0 ? operatorReady() : kubectl(["wait", "pods", ...inSystem, ...selector, "--for=delete", "--timeout", "4m"]));
}
