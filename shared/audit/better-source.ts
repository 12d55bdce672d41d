import { best, groupBy } from '../text/collections.ts';
import { checkQuantities, type Quantity, unsupportedQuantities } from '../text/quantities/index.ts';
import { containment } from '../text/similarity.ts';
import { keywords } from '../text/words.ts';
import type { JudgedClaim } from './audit.ts';
import { type EvidencePassage, isQuoted } from './passages.ts';
import type { ClaimCase } from './protocols/protocol.ts';
import { isVerbatim } from './verbatim.ts';

/** Of the claim's words: how many there must be, the share that the other source has, and its lead over the cited ones. */
const LEAST = { words: 5, share: 0.6, lead: 0.25 };

/**
 * The passages of the one uncited source that plainly has more of a claim's words than the cited ones. A small model
 * accepts a rewording here and refuses it there, so by itself it cannot show that a citation is wrong.
 */
export function betterSource(
  claim: string,
  passages: EvidencePassage[],
  citedSources: string[],
): EvidencePassage[] | undefined {
  const words = new Set(keywords(claim));
  const shareIn = (some: EvidencePassage[] = []): number =>
    containment(words, new Set(some.flatMap(({ text }) => keywords(text))));
  const bySource = groupBy(passages, ({ source }) => (citedSources.includes(source) ? undefined : source));
  const others = [...bySource].flatMap(([source, own]) => (source === undefined ? [] : [own]));
  const likeliest = best(others, shareIn);
  const least = Math.max(LEAST.share, shareIn(bySource.get(undefined)) + LEAST.lead);
  return words.size >= LEAST.words && shareIn(likeliest) >= least ? likeliest : undefined;
}

/** Whether the sources' words and figures alone show which uncited one a claim is from. */
export function isPlainlyElsewhere(item: ClaimCase, { verdict, evidence: quotes }: JudgedClaim): boolean {
  const { claim, evidence, wider, citedSources } = item;
  const grounds = wider.filter((passage) => isQuoted(passage, quotes));
  return (
    (verdict === 'supported' && figuresFrom(grounds, item).some(({ kind }) => kind === 'number')) ||
    wider.some((passage) => isVerbatim(claim, passage)) ||
    betterSource(claim.text, [...evidence, ...wider], citedSources) !== undefined
  );
}

/** The claim's figures that the grounds state, and its cited passages lack. */
export function figuresFrom(grounds: EvidencePassage[], { claim, evidence }: ClaimCase): Quantity[] {
  const textsOf = (passages: EvidencePassage[]): string[] => passages.map(({ text }) => text);
  const stated = checkQuantities(claim.text, textsOf(grounds)).filter(({ status }) => status === 'stated');
  return unsupportedQuantities(claim.text, textsOf(evidence)).filter(({ key }) =>
    stated.some(({ quantity }) => quantity.key === key),
  );
}
