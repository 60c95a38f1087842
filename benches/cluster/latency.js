// From `kubectl apply` to a verdict, beside the same capture and review as two Jobs that are started by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { capture, configMap, images, namespace, review } from "../../e2e/support/index.js";
import { median, seconds } from "../support/time.js";

const ROUNDS = 3;

/** A Job that gives `sightline run` one file, with its store on a volume. */
function job(name, image, file, store) {
  const container = {
    name: "run",
    image,
    args: ["run", `/specs/${file}`, "--stored-snapshot", "--store", `/data/${store}`, "--out", "/tmp/out"],
    volumeMounts: ["specs", "data", "tmp"].map((name) => ({ name, mountPath: `/${name}` })),
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ["ALL"] } },
  };
  const pod = {
    restartPolicy: "Never",
    containers: [container],
    securityContext: { runAsNonRoot: true, fsGroup: 1001, seccompProfile: { type: "RuntimeDefault" } },
    volumes: [{ name: "specs", configMap: { name: "specs" } }, { name: "data", persistentVolumeClaim: { claimName: "data" } }, { name: "tmp", emptyDir: {} }],
  };
  return { apiVersion: "batch/v1", kind: "Job", metadata: { name }, spec: { backoffLimit: 0, template: { spec: pod } } };
}

test("apply to verdict", async (t) => {
  const ns = await namespace(t, "latency");
  const [spec, { operator, browser }] = [{ target: { url: await ns.shop() } }, await images()];
  await ns.apply(
    configMap("specs", { capture: JSON.stringify(capture(spec, "shop")), review: JSON.stringify(review({ captureRef: { name: "shop" } })) }),
    { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: "data" }, spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } } },
  );
  async function byHand(round) {
    for (const [stage, image] of [["capture", browser], ["review", operator]]) {
      await ns.apply(job(`${stage}-${round}`, image, stage, round));
      const { status } = await ns.until("job", `${stage}-${round}`, ({ status }) => status.succeeded || status.failed);
      assert.equal(status.succeeded, 1);
    }
  }
  const byOperator = async (round) => assert.equal((await ns.run(review({ capture: spec }, `shop-${round}`))).status.verdict, "pass");

  const [hand, ours] = [[], []];
  await byHand(0);
  for (let round = 1; round <= ROUNDS; round++) {
    hand.push(await seconds(() => byHand(round)));
    ours.push(await seconds(() => byOperator(round)));
  }
  const [peer, own] = [hand, ours].map(median);
  t.diagnostic(`by hand ${peer.toFixed(1)} s, by the operator ${own.toFixed(1)} s: ${(own / peer).toFixed(2)}×`);
});
