import { isNegated } from '../../../text/words.ts';
import type { Objection } from './objection.ts';
import type { Observation } from './observe.ts';

/** How sure the judge must be: of something that it can point at, and of a claim that it merely cannot find. */
const LEAST_CONFIDENCE = { pointed: 0.8, absent: 0.9 };
/** How much of a claim's words the evidence must lack, for it to be no rewording. */
const LEAST_MISSING = { ifSure: 0.5, share: 0.8, words: 5 };

/**
 * Whether a refusal is a fault of the claim's. Any other is as likely to be the judge's own, which misses rewordings,
 * conclusions and the totals of a table.
 */
export function isConfirmed(observation: Observation, objection: Objection | undefined, confidence: number): boolean {
  if (objection?.weight === 'conflict' || objection?.isPointed) return confidence >= LEAST_CONFIDENCE.pointed;
  const { words, missingWords, wordings, isTranslation } = observation;
  // No passage is to be expected for what a claim says is not there.
  if (isTranslation || isNegated(wordings[0]!)) return false;
  const share = missingWords.length / words.length;
  if (confidence >= LEAST_CONFIDENCE.absent) return share >= LEAST_MISSING.ifSure;
  return share >= LEAST_MISSING.share && missingWords.length >= LEAST_MISSING.words;
}
