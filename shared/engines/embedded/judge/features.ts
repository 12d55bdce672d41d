import { sum } from '../../../text/collections.ts';
import { objectionTo } from './objection.ts';
import type { Observation } from './observe.ts';

export type Features = Record<string, number>;

/** The numbers that the fitted weights join. */
export function featuresOf(observation: Observation): Features {
  const { entailment, premise, closeness, words, missingWords, phrasing, quantities } = observation;
  return {
    bias: 1,
    entailment,
    // The model is surer of one close sentence than of several loose ones.
    entailmentBySentences: entailment * Math.log(premise.length),
    entailmentByCloseness: entailment * closeness,
    overlap: 1 - missingWords.length / (words.length || 1),
    missingWords: Math.log1p(missingWords.length),
    phrasing,
    impliedQuantity: Number(quantities.some(({ status }) => status === 'implied')),
    objection: Number(objectionTo(observation) !== undefined),
  };
}

/** The chance that logistic weights give to these features. */
export function chance(weights: Features, features: Features): number {
  const logit = sum(Object.entries(features).map(([name, value]) => weights[name]! * value));
  return 1 / (1 + Math.exp(-logit));
}
