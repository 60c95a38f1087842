// Timing, for the benchmarks.

/** How long `work` takes. */
export async function seconds(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
