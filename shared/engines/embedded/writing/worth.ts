import { countWords } from '../../../text/words.ts';
import type { Entry } from './evidence.ts';

const FIGURE = /(?<![\p{L}\d.-])\d[\d,.]*(?<!\b(?:19|20)\d\d)(?![\d年])|[\u4e00-\u9fff]\d[\d.]*[万亿%元人场个支名家]/u;
const NAME = /.\s\p{Lu}[\p{L}\d]|《/u;
const FINDING =
  /\b(?:demonstrat|achiev|realiz|outperform|recommend|conclu[ds]|reveal|finds? that|found that|show(?:s|ed)? that|results (?:show|indicate|suggest)|record\b|highest|lowest|maximum|up to \d|best\b|introduc|propos)|数据显示|同比|环比|首[次个]|纪录|尚未|明确/i;
const SALES_TALK =
  /\b(?:you|your)\b|[!！]|\b(?:revolutioni[sz]|game-chang|unlock|cutting-edge|seamless|exciting|unsung|rapidly evolving)|[我您]/i;
const INTENTION = /\bwe(?: will| plan| want| hope| intend|['’]d like)\b/i;
const PROCEDURE =
  /^(?:choose|open|enter|select|click|run|under|on the|in the)\b.*\b(?:choose|page|console|button|command|tab|menu)\b|(?:^|, )(?:choose|select|enter)\b/i;
/** A paper's abstract and an article's lead say most. */
const OPENING_ENTRIES = 10;
const LONG_WORDS = 45;

/** How much an entry would give a reader, whatever the question: a factor around 1. */
export function worthOf(entry: Entry): number {
  const { text, row } = entry.candidate;
  if (row)
    return (
      (row.cells.some((cell) => /\d/.test(cell)) ? 1.3 : countWords(text) > LONG_WORDS / 2 ? 0.6 : 0.9) *
      (1 - Math.min(0.25, entry.rowNumber * 0.004))
    );
  const words = countWords(text);
  const opening = 0.35 / (1 + entry.position / OPENING_ENTRIES);
  const bonus = 0.25 * Number(FIGURE.test(text)) + 0.08 * Number(NAME.test(text)) + 0.15 * Number(FINDING.test(text));
  const penalty =
    0.15 * Number(SALES_TALK.test(text)) +
    0.3 * Number(INTENTION.test(text)) +
    0.4 * Number(PROCEDURE.test(text)) +
    0.2 * Number(words < 7);
  return 0.75 + opening + bonus - penalty - Math.max(0, words - LONG_WORDS) * 0.007;
}
