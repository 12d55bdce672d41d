import { unique } from '../../../text/collections.ts';
import type { Judgement } from '../../audit-tasks.ts';
import { chance, featuresOf, type Features } from './features.ts';
import type { Observation } from './observe.ts';

export interface Weights {
  /** Whether the evidence supports the whole claim. */
  supported: Features;
  /** If it does not, whether it supports a part. */
  partial: Features;
}

export function decide(observation: Observation, weights: Weights): Judgement {
  const features = featuresOf(observation);
  const supported = chance(weights.supported, features);
  const evidence = unique(observation.premise.slice(0, 1).map(({ passage }) => passage));
  const wrong = observation.quantities.find(({ status }) => status === 'different' || status === 'absent');
  if (wrong)
    return {
      verdict: 'unsupported',
      confidence: Math.max(0.5, 1 - supported),
      reason: `The evidence does not give ${wrong.quantity.text}.`,
      evidence,
    };
  if (supported >= 0.5)
    return { verdict: 'supported', confidence: supported, reason: 'The evidence implies the claim.', evidence };
  const partial = chance(weights.partial, features);
  return partial >= 0.5
    ? {
        verdict: 'partial',
        confidence: (1 - supported) * partial,
        reason: 'The evidence gives only part of the claim.',
        evidence,
      }
    : {
        verdict: 'unsupported',
        confidence: (1 - supported) * (1 - partial),
        reason: 'The evidence does not state the claim.',
        evidence: [],
      };
}
