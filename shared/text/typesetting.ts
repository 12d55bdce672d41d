const WORD = /\p{L}{1,40}(?:-\p{L}{1,40}){0,6}/gu;
const SPLIT_WORD = /(?<!\p{L})(\p{L}\p{Ll}{1,30})- ?(?=(\p{Ll}{2,30})(?!\p{L}))/gu;
const HYPHEN_AT_WRAP = /(?<=\p{L}[-‐])[ \t]{0,4}\n\s{0,40}(?=[\p{L}\d])(?!(?:and|or|to|und|oder)\s)/gu;
const ENDING = /^(?:[a-z]{0,3}[ts]ions?|ings?|ments?|ities|ity|ly|ble|cal|tive|tures?|ous|ences?|ances?|ers|ed)$/;
const SUPERSCRIPT_LIST = /[a-z]{4}\d{1,3}[,–]\d{1,3}[ ,.]/g;
const SUPERSCRIPT = /(?<=\b[a-z]{4,30}|[A-Za-z]\))\d{1,3}(?:[,–]\d{1,3}){0,12}(?=[,.;:)]?(?: |$))/g;
/** With this many traces of a kind, a document is taken to come from print. */
const EVIDENCE = 5;

type Mend = (text: string) => string;

/** Closes a line break that follows a hyphen, and keeps the hyphen. */
export function unwrapHyphens(markdown: string): string {
  return markdown.replace(HYPHEN_AT_WRAP, '');
}

/** Mends what print leaves in a document's text: split words, and citation numbers that were superscripts. */
export function typesettingMender(document: string): Mend {
  const mendWords = wordMender(document);
  const hasSuperscripts = (document.match(SUPERSCRIPT_LIST)?.length ?? 0) >= EVIDENCE;
  return hasSuperscripts ? (text) => mendWords(text).replace(SUPERSCRIPT, '') : mendWords;
}

/** The document's own spelling tells a split word ("entan-glement") from a compound ("mid-circuit"). */
function wordMender(document: string): Mend {
  const counts = new Map<string, number>();
  for (const [word] of unwrapHyphens(document).toLowerCase().matchAll(WORD)) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const count = (word: string): number => counts.get(word.toLowerCase()) ?? 0;
  const traces = [...counts.keys()].filter((word) => word.includes('-') && count(word.replace('-', '')) > count(word));
  const isTypeset = traces.length >= EVIDENCE;

  function isSplit(head: string, tail: string, isSpaced: boolean): boolean {
    const [whole, hyphenated] = [count(head + tail), count(`${head}-${tail}`)];
    if (isSpaced) return ENDING.test(tail) || (whole > 0 && tail.length > 3);
    if (ENDING.test(tail) && count(tail) === 0) return true;
    if (whole > 0 && whole >= hyphenated) return isTypeset || count(tail) === 0;
    return isTypeset && hyphenated <= 1 && count(tail) === 0 && count(head) === 0;
  }
  return (text) => {
    const mended = text.replace(SPLIT_WORD, (split, head: string, tail: string) =>
      isSplit(head, tail, split.endsWith(' ')) ? head : split,
    );
    return isTypeset ? mended.replace(/(?<=\d) \.(?=\d)/g, '.') : mended;
  };
}
