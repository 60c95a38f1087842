// The faults. Each does its harm, undoes it, and lists the reasons with which it may rightly end a run that it meets.
import { setTimeout as sleep } from "node:timers/promises";
import { SYSTEM, eventually, install, kubectl, leader, operatorPods, releaseValues } from "../support/index.js";

/** A flow that was cut off may have changed data, so it is not run again. */
const FLOW_CUT = "FlowInterrupted";

const deletePods = (pods, ...flags) => kubectl(["delete", "pods", "--namespace", SYSTEM, ...pods, "--wait=false", ...flags]);

export function faults({ ns, bucket, shell, outside }) {
  const worker = () =>
    eventually("a worker", async () => (await ns.list("pods", "app.kubernetes.io/name=sightline-worker")).find((pod) => pod.status.phase === "Running" && !pod.metadata.deletionTimestamp));

  async function killOperator() {
    const first = await leader();
    await deletePods((await operatorPods()).map((pod) => pod.metadata.name), "--force", "--grace-period", "0");
    await eventually("a new leader", async () => !["", first].includes(await leader()));
  }

  async function changeLeader() {
    const first = await leader();
    await deletePods((await operatorPods()).map((pod) => pod.metadata.name).filter((name) => first.includes(name)));
    await eventually("a new leader", async () => !["", first].includes(await leader()));
  }

  /** Its victim may end first, and then another is chosen. */
  const evict = () => eventually("an eviction", evictOne);

  async function evictOne() {
    const { name } = (await worker()).metadata;
    const input = JSON.stringify({ apiVersion: "policy/v1", kind: "Eviction", metadata: { name } });
    return kubectl(["create", "--raw", `/api/v1/namespaces/${ns.name}/pods/${name}/eviction`, "--filename", "-"], { input });
  }

  const deleteJob = async () => ns.kubectl(["delete", "job", (await worker()).metadata.ownerReferences[0].name, "--ignore-not-found"]);

  async function starveOfMemory() {
    await ns.apply({ apiVersion: "v1", kind: "LimitRange", metadata: { name: "tiny" }, spec: { limits: [{ type: "Container", default: { memory: "24Mi" } }] } });
    const captures = () => ns.list("pods", "app.kubernetes.io/component=capture");
    const starved = await eventually("a pod under the limit", async () => (await captures()).find((pod) => pod.spec.containers[0].resources.limits?.memory));
    await ns.kubectl(["delete", "limitrange", "tiny"]);
    await ns.until("pod", starved.metadata.name, ({ status }) => ["Failed", "Succeeded"].includes(status.phase));
  }

  async function stopStore() {
    const [{ metadata, status }] = await bucket.list("pods");
    await bucket.kubectl(["exec", metadata.name, "--", "sh", "-c", "kill 1"]);
    const isBack = ({ ready, restartCount }) => ready && restartCount > status.containerStatuses[0].restartCount;
    await bucket.until("pod", metadata.name, (pod) => isBack(pod.status.containerStatuses[0]));
  }

  async function fillStore() {
    await shell("s3.bucket.quota -name artifacts -op set -sizeMB 1\ns3.bucket.quota.enforce -apply\n");
    await sleep(20_000);
    await shell("s3.bucket.quota -name artifacts -op set -sizeMB 100000\ns3.bucket.quota.enforce -apply\n");
  }

  async function failModel() {
    const before = (await outside("/model/down")).modelFailures;
    await eventually("a request to the model", async () => (await outside()).modelFailures > before + 2);
    await outside("/model/up");
  }

  const upgrade = async () => install({ ...(await releaseValues()), podAnnotations: { upgraded: String(Date.now()) } });

  return [
    { name: "the model server fails", strike: failModel, reasons: ["ModelUnavailable"] },
    { name: "the operator is killed", strike: killOperator, reasons: [] },
    { name: "a pod is evicted", strike: evict, reasons: [FLOW_CUT], times: 3 },
    { name: "the leader changes", strike: changeLeader, reasons: [] },
    { name: "a pod runs out of memory", strike: starveOfMemory, reasons: ["OutOfMemory"] },
    { name: "the store is down", strike: stopStore, reasons: ["StoreUnavailable", FLOW_CUT] },
    { name: "a Job is deleted", strike: deleteJob, reasons: [FLOW_CUT], times: 3 },
    { name: "the store is full", strike: fillStore, reasons: ["StoreUnavailable", FLOW_CUT] },
    { name: "the chart is upgraded", strike: upgrade, reasons: [] },
  ];
}
