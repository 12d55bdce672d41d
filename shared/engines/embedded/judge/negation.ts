import { CJK, hasCjk, isNegated, keywords } from '../../../text/words.ts';

const PIECE = new RegExp(`[${CJK}]|[^\\s${CJK}]+`, 'g');
/** How many words, or Chinese characters, after a negation are searched for what it denies. */
const REACH = 4;

/** For each negation in a text, the keyword that it denies. */
function deniedIn(text: string): string[] {
  const pieces = text.match(PIECE) ?? [];
  const joint = hasCjk(text) ? '' : ' ';
  return pieces.flatMap((piece, index) => {
    const after = pieces.slice(index + 1, index + 1 + REACH);
    // The next piece tells "not" from "not only", and 不 from 不仅.
    const negates = isNegated(piece) && isNegated(piece + joint + (after[0] ?? ''));
    return negates ? (keywords(after.join(joint))[0] ?? []) : [];
  });
}

/** Whether one text denies a word that the other asserts. A negation in some other clause does not count. */
export function flipsNegation(a: string, b: string): boolean {
  const [fewer, more] = [a, b]
    .map((text) => ({ words: keywords(text), denied: deniedIn(text) }))
    .sort((x, y) => x.denied.length - y.denied.length);
  if (!fewer || !more || fewer.denied.length === more.denied.length) return false;
  const count = (words: string[], word: string): number => words.filter((other) => other === word).length;
  return more.denied.some(
    (word) => count(fewer.words, word) - count(fewer.denied, word) > count(more.words, word) - count(more.denied, word),
  );
}

const NOT =
  /(?<=\b(?:is|are|was|were|has|have|had|do|does|did|may|could|should|would|must|can|will))(?: not|n['’]t|not)\b(?! (?:only|just)\b)| never\b/i;

/** The same sentence with its first "not" taken out, if it has one that can be. */
export function affirmed(text: string): string | undefined {
  return NOT.test(text) ? text.replace(NOT, '') : undefined;
}
