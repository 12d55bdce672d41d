import type { Rate } from '../shared/audit/audit.ts';

export function percent({ count, of }: Rate): number {
  return (100 * count) / of;
}

/** Of an odd number of values. */
export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

export async function timed<Result>(job: () => Promise<Result>): Promise<{ result: Result; seconds: number }> {
  const started = performance.now();
  return { result: await job(), seconds: (performance.now() - started) / 1000 };
}
