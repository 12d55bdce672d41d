import { countWords, isNegated } from '../text/words.ts';
import type { Passage } from './passages.ts';

/** A shorter text, such as "Price: 40 euros", may stand in a source under another subject. */
const MIN_WORDS = 7;
const JOINT = /^(?:[.:;。] ?| [–—] )+/;

/**
 * Whether a claim is nothing but whole units of a passage, each perhaps after its own heading or lead. A part of a
 * sentence does not count, since it may follow "It is not true that".
 */
export function isVerbatim(claim: string, { units }: Passage): boolean {
  if (countWords(claim) < MIN_WORDS) return false;
  const wording = normalised(claim);
  let rest = wording;
  for (const { text, above } of units) {
    const unit = after(
      text,
      above.reduce((left, label) => after(label, left) ?? left, rest),
    );
    const dropsNegation = above.some((label) => isNegated(label) && !wording.includes(normalised(label)));
    if (unit !== undefined && !dropsNegation) rest = unit;
  }
  return rest === '';
}

/** What follows a piece that opens the text, less the punctuation between them. */
function after(piece: string, text: string): string | undefined {
  const opening = normalised(piece);
  const rest = text.slice(opening.length);
  // "It cost 4" does not open "It cost 4.5 million".
  const isWhole = text.startsWith(opening) && (rest === '' || (JOINT.test(rest) && !/^.\d/.test(rest)));
  return isWhole ? rest.replace(JOINT, '') : undefined;
}

function normalised(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[“”"]/g, '')
    .replace(/[.:;。]$/, '');
}
