// Timing, for the benchmarks.

/** How long `work` takes. */
export async function seconds(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** Measures the contenders in turn, ROUNDS times, and prints each one's median as a ratio to the first one's. */
export async function race(contenders) {
  const times = contenders.map(() => []);
  for (let round = 0; round < Number(process.env.ROUNDS ?? 3); round++) {
    for (const [at, { measure }] of contenders.entries()) times[at].push(await measure());
  }
  const medians = times.map((taken) => median(taken));
  for (const [at, { name, goal }] of contenders.entries()) {
    console.log(`${name.padEnd(30)} ${medians[at].toFixed(1).padStart(5)} s  ${(medians[at] / medians[0]).toFixed(2)}x${goal ? `  (goal ${goal}x)` : ""}`);
  }
}
