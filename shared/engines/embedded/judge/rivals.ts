import { best, sum } from '../../../text/collections.ts';
import { directionOf, findQuantities, inFormOf, type Quantity } from '../../../text/quantities/index.ts';
import { keywords } from '../../../text/words.ts';
import { isFraming } from './framing-words.ts';
import { otherEndOf } from './limits.ts';
import type { Survey } from './observe.ts';
import { type PremiseSentence, TABLE_ROW } from './premise.ts';

/** After this many keywords from a figure, a word says half as much about it. */
const HALF_REACH = 3;
/** How well the words round two figures must agree, and how much better than for any other value. */
const LEAST = { fit: 0.6, words: 2, lead: 1.4 };
/** How many times larger or smaller a figure of the same thing may be. */
const MOST_RATIO = 30;

/** "No. 39" and "39号" name a thing, so another number names another thing. */
const LABEL = { before: /(?:\b(?:No|Nr)\. ?|[#§№] ?)$/, after: /^号/ };

/** The evidence's figure that stands among the same words as one of a claim's. */
export interface Counterpart {
  figure: Quantity;
  rival: string;
  passage: number;
  /** The claim with that figure in place of its own. */
  corrected: string;
}

/** Undefined unless the claim lacks just one figure, and one of the evidence plainly fits its place best. */
export function counterpartOf(
  { wordings, lacked, quantities }: Survey,
  sentences: PremiseSentence[],
): Counterpart | undefined {
  const figure = lacked[0]?.quantity;
  // A year alone is often that of a work, which its own text seldom gives.
  if (!figure || lacked.length > 1 || (figure.dates && !figure.dates[0]!.month)) return undefined;
  const used = new Set(quantities.flatMap(({ status, given }) => (status === 'stated' ? given!.key : [])));
  return bestPlaced(wordings[0]!, figure, sentences, used);
}

/** `used` has the keys of the evidence's figures that the claim gives elsewhere, which are of something else. */
export function bestPlaced(
  claim: string,
  figure: Quantity,
  sentences: PremiseSentence[],
  used: Set<string>,
): Counterpart | undefined {
  const ours = wordsRound(claim, figure);
  const candidates = sentences.flatMap(({ text, passage }) =>
    findQuantities(text).flatMap((given) => {
      const after = isAlike(figure, given, text) && mayReplace(claim, figure, text, given) && inFormOf(figure, given);
      if (!after || after === figure.text) return [];
      const shared = [...wordsRound(text, given)].filter(([word]) => ours.has(word));
      const fit = sum(shared.map(([word, weight]) => weight * ours.get(word)!));
      return { rival: given.text, passage, after, fit, words: shared.length, isUsed: used.has(given.key) };
    }),
  );
  const first = best(candidates, ({ fit }) => fit, LEAST.fit);
  if (!first || first.isUsed || first.words < LEAST.words) return undefined;
  const others = candidates.filter(({ after, isUsed }) => !isUsed && after !== first.after);
  if (others.some(({ fit }) => fit * LEAST.lead > first.fit)) return undefined;
  const corrected = claim.slice(0, figure.start) + first.after + claim.slice(figure.end);
  return { figure, rival: first.rival, passage: first.passage, corrected };
}

/** A label has no other value. One end of a range has one only in a sentence that gives a range, or the other end. */
export function mayReplace(claim: string, figure: Quantity, sentence: string, given: Quantity): boolean {
  if (figure.kind !== 'number') return true;
  if (LABEL.before.test(claim.slice(0, figure.start).slice(-5)) || LABEL.after.test(claim.slice(figure.end)))
    return false;
  const end = otherEndOf(claim, figure);
  return !end || !!otherEndOf(sentence, given) || findQuantities(sentence).some(({ value }) => value === end.value);
}

function isAlike(figure: Quantity, given: Quantity, text: string): boolean {
  if (!/\d/.test(given.text) || given.per !== figure.per || isScrap(text, given)) return false;
  if (directionOf(figure.bound) !== 0 && directionOf(figure.bound) !== directionOf(given.bound)) return false;
  // A cell leaves its unit to its column, and "30万" or "4 million" to the reader.
  const isBare =
    !given.unit && (TABLE_ROW.test(text) || (!given.noun && given.scale! > 1 && given.scale === figure.scale));
  const isNear = given.kind === 'date' || Math.abs(Math.log(given.value / figure.value)) <= Math.log(MOST_RATIO);
  return isNear && (isBare || given.unit === figure.unit);
}

/** A piece of a longer number: the error in "12.6(1) s", or what a PDF has made of "99 .5%". */
function isScrap(text: string, { start, end }: Quantity): boolean {
  return (
    /\d(?: ?[.,] ?|\(?)$/.test(text.slice(Math.max(0, start - 4), start).replace(/, $/, '')) ||
    /^(?: [.,]|\()\d/.test(text.slice(end))
  );
}

/** Each keyword of a text, with a weight that falls from 1 with its distance from a figure. */
function wordsRound(text: string, { start, end }: Quantity): Map<string, number> {
  const weights = new Map<string, number>();
  for (const side of [keywords(text.slice(0, start)).reverse(), keywords(text.slice(end))]) {
    side
      .filter((word) => !isFraming(word))
      .forEach((word, at) => weights.set(word, Math.max(weights.get(word) ?? 0, HALF_REACH / (HALF_REACH + at))));
  }
  return weights;
}
