import { unique } from '../../../text/collections.ts';
import type { Judgement } from '../../judge.ts';
import { isConfirmed } from './confirmed.ts';
import { chance, type Features, featuresOf, shiftBy } from './features.ts';
import { objectionTo } from './objection.ts';
import type { Observation } from './observe.ts';
import { TABLE_ROW } from './premise.ts';

export interface Weights {
  /** Whether the evidence supports the whole claim. */
  supported: Features;
  /** The same, for the model's inner states. */
  states: number[];
  /** If it does not, whether it supports a part. */
  partial: Features;
}

/** The judge cannot compare or add a table's cells, and is little better than chance on claims that do. */
const MAX_TABLE_CONFIDENCE = 0.65;
/** The weights are fitted on shared words. Across languages the model decides alone, and is worth a review. */
const TRANSLATION_SUPPORT = 0.6;
const MAX_CONFIDENCE = 0.99;

/** Confidence is the chance that the claim is on the right side of "supported". */
export function decide(observation: Observation, weights: Weights): Judgement {
  const features = featuresOf(observation);
  const objection = objectionTo(observation);
  const weighed = chance(weights.supported, features, shiftBy(observation.states, weights.states));
  const isEntailedTranslation = observation.isTranslation && observation.entailment > 0;
  const support = Math.min(Math.max(weighed, isEntailedTranslation ? TRANSLATION_SUPPORT : 0), objection ? 0.49 : 1);
  const needsTableWork = observation.closeness < 1 && observation.premise.some(({ text }) => TABLE_ROW.test(text));
  const weighedConfidence = Math.min(
    Math.max(support, 1 - support),
    needsTableWork ? MAX_TABLE_CONFIDENCE : MAX_CONFIDENCE,
  );
  const { lacked, workings } = observation;
  const hasRival = lacked.some(({ rival }) => rival);
  // A figure that a table lacks may be its total.
  const confidence = Math.max(weighedConfidence, needsTableWork && !hasRival ? 0 : (objection?.confidence ?? 0));
  const evidence = contributingPassages(observation);

  if (support >= 0.5) {
    const derivations = workings.map(({ derivation }) => derivation);
    return {
      verdict: 'supported',
      confidence,
      reason: 'The evidence states or implies the claim.',
      evidence,
      derivations,
    };
  }
  // A year that is merely absent is often that of the source itself, and a name with digits is no figure.
  const figures = lacked
    .filter(({ quantity, rival }) => quantity.kind === 'number' || rival)
    .map(({ quantity, rival }) => ({ text: quantity.text, rival: rival?.text }));
  const unconfirmed = !isConfirmed(observation, objection, confidence);
  if (objection?.weight === 'conflict') {
    const rivals = lacked.flatMap(({ rival }) => rival?.passage ?? []);
    const { reason } = objection;
    return {
      verdict: 'unsupported',
      confidence,
      reason,
      evidence: unique([...rivals, ...evidence]),
      conflict: true,
      figures,
      unconfirmed,
    };
  }
  if (objection?.weight !== 'miss' && chance(weights.partial, features) >= 0.5) {
    const reason = objection?.reason ?? 'The evidence gives only part of the claim.';
    return { verdict: 'partial', confidence, reason, evidence, figures, unconfirmed };
  }
  const reason = objection?.reason ?? 'The evidence does not state the claim.';
  return { verdict: 'unsupported', confidence, reason, evidence: [], figures, unconfirmed };
}

/** The passage of the most telling sentence, and those of the others that add a word of the claim. */
function contributingPassages({ premise, words }: Observation): number[] {
  const firstToHave = words.flatMap((word) => premise.find((sentence) => sentence.words.has(word)) ?? []);
  return unique(
    premise.filter((sentence, index) => index === 0 || firstToHave.includes(sentence)).map(({ passage }) => passage),
  );
}
