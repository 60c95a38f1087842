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

/** Runs a shell script in the operator's pod. */
export const inOperator = (script, options) => kubectl(["exec", "--stdin", ...inSystem, `deployment/${RELEASE}`, "--", "sh", "-c", script], options);

/** The operator's resident memory in MiB: now, at its peak, and now without the pages of its program file. */
export async function operatorMemory() {
  const script = "for process in /proc/[0-9]*; do grep -qx sightline $process/comm && cat $process/status; done; true";
  const status = await inOperator(script);
  const [now, peak, heap] = ["VmRSS", "VmHWM", "RssAnon"].map((field) => Math.round(status.match(`${field}:\\s*(\\d+)`)[1] / 1024));
  return { now, peak, heap };
}

export const leader = () => kubectl(["get", "lease", RELEASE, ...inSystem, "--output", "jsonpath={.spec.holderIdentity}"]);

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
