import { sum } from '../../../text/collections.ts';
import { hasCjk } from '../../../text/words.ts';
import { objectionTo } from './objection.ts';
import type { Observation } from './observe.ts';

export type Features = Record<string, number>;

/** The numbers that the fitted weights join. */
export function featuresOf(observation: Observation): Features {
  const { entailment, premise, closeness, words, missingWords, phrasing, quantities } = observation;
  const overlap = 1 - missingWords.length / (words.length || 1);
  const cjkShare = words.filter(hasCjk).length / (words.length || 1);
  return {
    bias: 1,
    entailment,
    // The model is surer of one close sentence than of several loose ones.
    entailmentBySentences: entailment * Math.log(premise.length),
    entailmentByCloseness: entailment * closeness,
    overlap,
    // Pairs of Chinese characters overlap on another scale than words do.
    cjkShare,
    overlapByCjkShare: overlap * cjkShare,
    missingWords: Math.log1p(missingWords.length),
    phrasing,
    impliedQuantity: Number(quantities.some(({ status }) => status === 'implied')),
    unreadQuantity: Number(quantities.some(({ status, given }) => status === 'unsure' && !given)),
    otherQuantity: Number(observation.lacked.some(({ isAtOdds }) => isAtOdds)),
    objection: Number(objectionTo(observation) !== undefined),
  };
}

/** The chance that logistic weights give to these features, with `shift` added to the log odds. */
export function chance(weights: Features, features: Features, shift = 0): number {
  return logistic([shift, ...Object.entries(features).map(([name, value]) => weights[name]! * value)]);
}

/** What the model's inner states add to the log odds. The first weight is a bias that makes it 0 for a usual claim. */
export function shiftBy(states: number[] | undefined, [bias = 0, ...weights]: number[]): number {
  return states ? bias + sum(weights.map((weight, at) => weight * states[at]!)) : 0;
}

export function logistic(terms: number[]): number {
  return 1 / (1 + Math.exp(-sum(terms)));
}
