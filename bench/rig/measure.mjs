export function percentile(values, share) {
  return values.toSorted((one, other) => one - other)[
    Math.min(values.length - 1, Math.floor(values.length * share))
  ];
}

export const median = (values) => percentile(values, 0.5);

/** Calls `work(index, worker)` `count` times from `workers` loops, and returns the calls a second. */
export async function throughput(count, workers, work) {
  let next = 0;
  const start = performance.now();

  await Promise.all(
    Array.from({ length: workers }, async (_, worker) => {
      while (next < count) await work(next++, worker);
    }),
  );

  return count / ((performance.now() - start) / 1000);
}

/** The milliseconds that each of `count` calls took, one at a time. */
export async function latencies(count, work) {
  const times = [];

  for (let index = 0; index < count; index++) {
    const start = performance.now();
    await work(index, 0);
    times.push(performance.now() - start);
  }

  return times;
}
