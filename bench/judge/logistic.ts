import { chance, type Features } from '../../shared/engines/embedded/judge/features.ts';
import { sum } from '../../shared/text/collections.ts';

export interface Example {
  features: Features;
  outcome: boolean;
  weight: number;
}

const ROUNDS = 100;
/** The pull of each standardised weight towards zero, against examples whose weights average 1. */
const PENALTY = 4;

/** Logistic regression with an L2 penalty, by Newton steps on one weight at a time. */
export function fitLogistic(examples: Example[]): Features {
  const names = Object.keys(examples[0]!.features).filter((name) => name !== 'bias');
  const total = sum(examples.map(({ weight }) => weight));
  const average = (valueOf: (features: Features) => number): number =>
    sum(examples.map(({ features, weight }) => weight * valueOf(features))) / total;
  const means = Object.fromEntries(names.map((name) => [name, average((features) => features[name]!)]));
  const variances = Object.fromEntries(
    names.map((name) => [name, average((features) => (features[name]! - means[name]!) ** 2)]),
  );
  // Centred features hardly interfere with the bias, so the steps settle quickly.
  const centred = examples.map((example) => ({
    ...example,
    features: {
      ...Object.fromEntries(names.map((name) => [name, example.features[name]! - means[name]!])),
      bias: 1,
    } as Features,
  }));

  const weights: Features = Object.fromEntries(['bias', ...names].map((name) => [name, 0]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of Object.keys(weights)) {
      const penalty = PENALTY * (variances[name] ?? 0);
      let [slope, curvature] = [penalty * weights[name]!, penalty + Number.EPSILON];
      for (const { features, outcome, weight } of centred) {
        const predicted = chance(weights, features);
        slope += weight * (predicted - Number(outcome)) * features[name]!;
        curvature += weight * predicted * (1 - predicted) * features[name]! ** 2;
      }
      weights[name]! -= slope / curvature;
    }
  }
  weights.bias! -= sum(names.map((name) => weights[name]! * means[name]!));
  return Object.fromEntries(Object.entries(weights).map(([name, weight]) => [name, Number(weight.toFixed(3))]));
}
