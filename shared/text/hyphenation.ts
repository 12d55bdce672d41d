const WORD = /\p{L}{1,40}(?:-\n{0,2}\p{L}{1,40}){0,6}/gu;
const SPLIT_WORD = /(?<!\p{L})(\p{L}\p{Ll}{1,30})-(?=(\p{Ll}{2,30})(?!\p{L}))/gu;
const HYPHEN_AT_WRAP = /(?<=\p{L}[-‐])[ \t]{0,4}\n\s{0,40}(?=[\p{L}\d])(?!(?:and|or|und|oder)\s)/gu;
const ENDING = /^(?:[a-z]{0,3}[ts]ions?|ings?|ments?|ities|ity|ties|ly|ble|cal|tive|tures?|ous|ences?|ances?|ers|ed)$/;
/** With this many words found both split and whole, a document was hyphenated for print. */
const TYPESET_EVIDENCE = 5;

/** Closes a line break that follows a hyphen, and keeps the hyphen. */
export function unwrapHyphens(markdown: string): string {
  return markdown.replace(HYPHEN_AT_WRAP, '');
}

/** Mends words that a typesetter split ("entan-glement"). The document's own spelling tells them from compounds. */
export function wordMender(document: string): (text: string) => string {
  const counts = new Map<string, number>();
  for (const [word] of unwrapHyphens(document).toLowerCase().matchAll(WORD))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const count = (word: string): number => counts.get(word.toLowerCase()) ?? 0;
  const evidence = [...counts.keys()].filter(
    (word) => word.includes('-') && count(word.replace('-', '')) > count(word),
  );
  const isTypeset = evidence.length >= TYPESET_EVIDENCE;

  function isSplit(head: string, tail: string): boolean {
    if (ENDING.test(tail) && count(tail) === 0) return true;
    const [whole, hyphenated] = [count(head + tail), count(`${head}-${tail}`)];
    if (whole > 0 && whole >= hyphenated) return isTypeset || count(tail) === 0;
    return isTypeset && hyphenated <= 1 && count(tail) === 0 && count(head) === 0;
  }
  return (text) =>
    text.replace(SPLIT_WORD, (split, head: string, tail: string) => (isSplit(head, tail) ? head : split));
}
