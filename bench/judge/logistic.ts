import { sum } from '../../shared/text/collections.ts';

export interface Example {
  /** The first is the bias, and is always 1. */
  values: number[];
  outcome: boolean;
  weight: number;
}

const ROUNDS = 100;

/**
 * Logistic regression by Newton steps on one weight at a time. `penalty` is the pull of each standardised weight towards
 * zero, against examples whose weights average 1: one for all, or one for each.
 */
export function fitLogistic(examples: Example[], penalty: number | number[]): number[] {
  const total = sum(examples.map(({ weight }) => weight));
  const average = (column: number[]): number => sum(column.map((value, at) => value * examples[at]!.weight)) / total;
  const raw = examples[0]!.values.map((_, feature) => examples.map(({ values }) => values[feature]!));
  const means = raw.map((column, feature) => (feature === 0 ? 0 : average(column)));
  // Centred features hardly interfere with the bias, so the steps settle quickly.
  const columns = raw.map((column, feature) => column.map((value) => value - means[feature]!));
  const pulls = columns.map((column, feature) =>
    feature === 0 ? 0 : (Array.isArray(penalty) ? penalty[feature]! : penalty) * average(column.map((x) => x * x)),
  );

  const weights = columns.map(() => 0);
  const logits = new Float64Array(examples.length);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [feature, column] of columns.entries()) {
      let [slope, curvature] = [pulls[feature]! * weights[feature]!, pulls[feature]! + Number.EPSILON];
      examples.forEach(({ outcome, weight }, at) => {
        const predicted = 1 / (1 + Math.exp(-logits[at]!));
        slope += weight * (predicted - Number(outcome)) * column[at]!;
        curvature += weight * predicted * (1 - predicted) * column[at]! ** 2;
      });
      const step = slope / curvature;
      weights[feature]! -= step;
      column.forEach((value, at) => (logits[at]! -= step * value));
    }
  }
  weights[0]! -= sum(weights.map((weight, feature) => weight * means[feature]!));
  return weights.map((weight) => Number(weight.toFixed(3)));
}
