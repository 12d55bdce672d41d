import { isStopWord } from './stop-words.ts';
import { countWords, keywords } from './words.ts';

const QUESTION_WORD =
  "(?:what|which|who|when|where|why|how|whether|wann|wer|wie|wo|warum|welche[mnrs]?|quand|combien|pourquoi|quel(?:le)?s?|cuándo|cuánt[oa]s?|cómo|quién|qué)(?=[ ’'])";
const AUXILIARY = '(?:is|are|do|does|did|can|will|would|should|has|have|was|ist|sind|kann|muss|gibt)(?= )';
const AND = '(?:and|und|et|y)';
const JOINT = new RegExp(
  `([,;] ${AND} (?=${QUESTION_WORD}|${AUXILIARY})|(?:[,;]| ${AND}) (?=${QUESTION_WORD})|，)`,
  'i',
);
const ASKS = new RegExp(
  `(?<!\\p{L})${QUESTION_WORD}|^${AUXILIARY}|多少|多久|怎[么样]|如何|什么|[谁哪吗]|[是能]否|(.)不\\1`,
  'iu',
);
/** What comes before a question in its own sentence: "I missed the meeting - what was agreed?" */
const PREAMBLE = new RegExp(
  `^(?:[^(（]*(?:: |：)|(?:(?!${QUESTION_WORD}|^${AUXILIARY})[^(])* [-–—] )(?=[^,]{12,}.*[?？]$)`,
  'i',
);
const LEAST_WORDS = 4;
const LIST_JOINT = new RegExp(`[,;:()] ?(?:${AND} |or )?| (?:${AND}|or) |[、，；：（）]`);

/** The separate questions of one sentence, each whole. */
export function questionsIn(request: string): string[] {
  const mark = /[?？]$/.exec(request)?.[0];
  if (!mark) return [request];
  const pieces = request.replace(PREAMBLE, '').slice(0, -1).split(JOINT);
  const standsAlone = (clause: string): boolean => ASKS.test(clause) && countWords(clause) >= LEAST_WORDS;
  const clauses = [pieces[0]!];
  for (let at = 1; at < pieces.length; at += 2) {
    const [joint, clause] = [pieces[at]!, pieces[at + 1]!];
    // "…, and how old and how reliable is it" starts anew, although its first piece is short.
    const next = /^[,;] \S/.test(joint) ? clause + pieces.slice(at + 2, at + 4).join('') : clause;
    if (standsAlone(clauses.at(-1)!) && ASKS.test(clause) && standsAlone(next)) clauses.push(clause);
    else clauses.push(clauses.pop() + joint + clause);
  }
  return clauses.map((clause) => clause + mark);
}

/** The items of a list within a question, as in "How do they compare in price, range and weight?". */
export function itemsIn(question: string): string[] {
  const items = question
    .replace(/[.?。？]$/, '')
    .split(LIST_JOINT)
    .filter((item) => /\p{L}{2}/u.test(item));
  // "A yes, a no or a maybe" lists no subjects.
  if (items.length < 3 || items.some((item) => keywords(item).length === 0)) return [];
  // The first item comes at the end of the words that lead up to the list.
  const words = items[0]!.split(' ');
  const first = words
    .slice(words.findLastIndex((word, at) => at < words.length - 1 && isStopWord(word.toLowerCase())) + 1)
    .join(' ');
  return [first, ...items.slice(1)].filter((item) => keywords(item).length > 0 && !ASKS.test(item));
}
