import type { Quantity } from '../../../text/quantities/index.ts';
import type { LackedFigure } from './figures.ts';
import type { Observation } from './observe.ts';

/** A cause to refuse a claim, however many of its words the evidence has. */
export interface Objection {
  reason: string;
  /** A "conflict": the evidence says otherwise of the same thing. A "miss": it is at odds. A "gap": it may give a part. */
  weight: 'conflict' | 'miss' | 'gap';
  /** It points at what is wrong, such as a figure, and does not merely say that support is lacking. */
  isPointed?: boolean;
  /** How sure it makes the judge at least. */
  confidence?: number;
}

const CONTRADICTED = 0.9;
/** Log odds of entailment below which the model overrules the words: for any claim, and for a near copy. */
const REJECTED = -5;
const REJECTED_COPY = -3;
/** And above which a negation is taken to be in some other part of a long sentence. */
const CERTAIN = 5;
/** And those of the claim without its negation, from which the negation is plainly wrong. */
const REVERSED = 2;
/** Shares of the claim's keywords in one sentence. */
export const SAME_POINT = 0.6;
const NEAR_COPY = 0.7;
const COPY = 0.85;
/** About how often labelled claims with such a fault are not supported. */
const SURE = { rival: 0.9, number: 0.8, name: 0.8, contradiction: 0.85 };

/** One changed figure, name or "not" leaves the words almost as they were, so weights alone would let it pass. */
export function objectionTo(observation: Observation): Objection | undefined {
  const { lacked, dropped, borrowed, workings, entailment, contradiction, closeness, missingNames } = observation;
  const gap = (reason: string): Objection => ({ reason, weight: 'gap' });
  const isNearCopy = closeness >= NEAR_COPY;
  // The model also finds a contradiction where the evidence says the same of something else.
  const contradicts = (reason: string, confidence: number | undefined): Objection =>
    closeness >= SAME_POINT && missingNames.length === 0
      ? { reason, weight: 'conflict', confidence }
      : { reason: 'The evidence does not state the claim.', weight: 'miss' };

  const figure = lacked.find(({ rival }) => rival) ?? lacked.find(({ isAtOdds }) => isAtOdds) ?? lacked[0];
  if (figure) return objectionToFigure(figure, contradiction);
  if (observation.isNegationFlipped && ((closeness >= COPY && entailment < CERTAIN) || (isNearCopy && entailment < 0)))
    return contradicts('The claim and the evidence differ by a negation.', SURE.contradiction);
  const { reversal = -Infinity } = observation;
  if (reversal >= REVERSED)
    return { reason: 'The evidence says it without the negation.', weight: 'conflict', confidence: SURE.contradiction };
  if (contradiction >= CONTRADICTED)
    return contradicts('The evidence seems to say otherwise.', closeness >= COPY ? SURE.contradiction : undefined);
  if (dropped && closeness >= SAME_POINT) {
    const reason = `The evidence gives ${dropped.given}, where the claim has ${dropped.figure} alone.`;
    return { reason, weight: 'gap', isPointed: true, confidence: SURE.number };
  }
  if (reversal > 0) return gap('The evidence does not seem to deny what the claim denies.');
  if (borrowed) return gap(`The evidence gives ${borrowed.text} of something else.`);
  if (workings[0] && entailment < 0) return gap(`Its words do not seem to mean ${workings[0].derivation}.`);
  if (entailment < 0 && missingNames[0])
    return {
      ...gap(`The evidence does not mention ${missingNames[0]}.`),
      ...(isNearCopy && { isPointed: true, confidence: SURE.name }),
    };
  if (entailment < (isNearCopy ? REJECTED_COPY : REJECTED)) return gap('The claim does not follow from the evidence.');
  return undefined;
}

export function objectionToRival({ text }: Quantity, rival: string): { reason: string; confidence: number } {
  return { reason: `The evidence gives ${rival} where the claim has ${text}.`, confidence: SURE.rival };
}

function objectionToFigure({ quantity, rival, isAtOdds }: LackedFigure, contradiction: number): Objection {
  if (rival) return { ...objectionToRival(quantity, rival.text), weight: 'conflict' };
  return {
    reason: `The evidence does not give ${quantity.text}.`,
    weight: isAtOdds || contradiction >= 0.5 ? 'miss' : 'gap',
    // A small count in words is often the author's own.
    isPointed: quantity.kind === 'number' && (/\d/.test(quantity.text) || quantity.value >= 100),
    confidence: quantity.kind === 'number' ? SURE.number : undefined,
  };
}
