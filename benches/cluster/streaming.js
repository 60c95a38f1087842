// The operator's peak memory while eight large artifacts go in and out at once, beside the same with small ones.
import { test } from "node:test";
import { s3 } from "../../e2e/support/apps.js";
import { waitingWorker } from "../../e2e/support/callers.js";
import { namespace, operatorMemory, reconfigure } from "../../e2e/support/index.js";

/** Runs in the worker's pod. */
async function transfer(folder, megabytes) {
  const { readFileSync } = await import("node:fs");
  const headers = { authorization: `Bearer ${readFileSync(process.env.SIGHTLINE_TOKEN_FILE)}` };
  const body = new Blob(Array(megabytes).fill(new Blob([Buffer.alloc(1e6, "sightline")])));
  const one = async (number) => {
    const url = `${process.env.SIGHTLINE_STORE_URL}/worker/v1/object?key=${folder}/${number}`;
    const stored = await fetch(url, { method: "PUT", headers, body });
    if (!stored.ok) throw new Error(await stored.text());
    let size = 0;
    for await (const piece of (await fetch(url, { headers })).body) size += piece.length;
    if (size !== body.size) throw new Error(`got ${size} bytes back`);
    await fetch(url, { method: "DELETE", headers });
  };
  await Promise.all([0, 1, 2, 3, 4, 5, 6, 7].map(one));
}

async function measure(t, ns) {
  const { pod, scope } = await waitingWorker(ns, "worker");
  const figures = [`at rest ${(await operatorMemory()).peak} MiB`];
  for (const megabytes of [10, 100]) {
    await ns.kubectl(["exec", pod, "--", "node", "-e", `(${transfer})("${scope}/work/capture-1", ${megabytes})`]);
    figures.push(`8 × ${megabytes} MB ${(await operatorMemory()).peak} MiB`);
  }
  t.diagnostic(figures.join(", "));
}

test("on a volume", async (t) => {
  await reconfigure(t, { podAnnotations: { "sightline.dev/restarted": String(Date.now()) } });
  await measure(t, await namespace(t, "streaming"));
});

test("on S3", async (t) => {
  const ns = await namespace(t, "streaming");
  const { env } = await s3(ns, "artifacts");
  await reconfigure(t, { storage: { url: "s3://artifacts", env } });
  await measure(t, ns);
});
