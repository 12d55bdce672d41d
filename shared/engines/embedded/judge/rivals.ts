import { best, sum } from '../../../text/collections.ts';
import { directionOf, findQuantities, inFormOf, type Quantity } from '../../../text/quantities/index.ts';
import { keywords } from '../../../text/words.ts';
import { isFraming } from './framing-words.ts';
import type { Survey } from './observe.ts';
import { type PremiseSentence, TABLE_ROW } from './premise.ts';

/** After this many keywords from a figure, a word says half as much about it. */
const HALF_REACH = 3;
/** How well the words round two figures must agree, and how much better than for any other value. */
const LEAST = { fit: 0.6, words: 2, lead: 1.4 };
/** How many times larger or smaller a figure of the same thing may be. */
const MOST_RATIO = 30;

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
  const [claim, figure] = [wordings[0]!, lacked[0]?.quantity];
  // A year alone is often that of a work, which its own text seldom gives.
  if (!figure || lacked.length > 1 || directionOf(figure.bound) !== 0 || (figure.dates && !figure.dates[0]!.month))
    return undefined;
  const ours = wordsRound(claim, figure);
  const used = new Set(quantities.flatMap(({ status, given }) => (status === 'stated' ? given!.key : [])));
  const candidates = sentences.flatMap(({ text, passage }) =>
    findQuantities(text).flatMap((given) => {
      const after = isAlike(figure, given, text) && inFormOf(figure, given);
      if (!after || after === figure.text) return [];
      const shared = [...wordsRound(text, given)].filter(([word]) => ours.has(word));
      const fit = sum(shared.map(([word, weight]) => weight * ours.get(word)!));
      return { rival: given.text, passage, after, fit, words: shared.length, isUsed: used.has(given.key) };
    }),
  );
  const first = best(candidates, ({ fit }) => fit, LEAST.fit);
  // A figure that the claim gives elsewhere is of something else.
  if (!first || first.isUsed || first.words < LEAST.words) return undefined;
  const others = candidates.filter(({ after, isUsed }) => !isUsed && after !== first.after);
  if (others.some(({ fit }) => fit * LEAST.lead > first.fit)) return undefined;
  const corrected = claim.slice(0, figure.start) + first.after + claim.slice(figure.end);
  return { figure, rival: first.rival, passage: first.passage, corrected };
}

function isAlike(figure: Quantity, given: Quantity, text: string): boolean {
  if (!/\d/.test(given.text) || given.per !== figure.per || isScrap(text, given)) return false;
  const isCell = !given.unit && TABLE_ROW.test(text);
  const isNear = given.kind === 'date' || Math.abs(Math.log(given.value / figure.value)) <= Math.log(MOST_RATIO);
  return isNear && (isCell || given.unit === figure.unit);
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
