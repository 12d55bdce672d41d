import { endsInStop } from '../../../text/line-breaks.ts';
import { countWords } from '../../../text/words.ts';
import { hasFigure } from './answer-kind.ts';
import type { Entry } from './evidence.ts';
import { isQuotation } from './references-back.ts';

const NAME = /.\s\p{Lu}\p{Ll}|《/u;
const FINDING =
  /\b(?:demonstrat|achiev|realiz|outperform|recommend|conclu[ds]|reveal|finds? that|found that|show(?:s|ed)? that|results (?:show|indicate|suggest)|record\b|highest|lowest|maximum|up to \d|introduc|propos|develop\b|present\b|must\b|best (?:for|model)|fastest|most efficient)|数据显示|同比|环比|首[次个]|纪录|尚未|明确/i;
/** Praise and talk to the reader, which assert nothing that could be checked. */
const SALES_TALK =
  /\b(?:you|your|yourself|great|excellent|powerful|impressive|attractive|perfect|ideal|innovative|promis(?:es?|ing)|cutting-edge|exciting|landscape|boundaries|essence|pivotal|crucial|indulge|sweet spot|above its weight|is clear|vibrant|sophisticated)\b|\b(?:revolutioni[sz]|game-chang|unlock|seamless|empower|evolv(?:e\b|ing)|transform(?:s|ing|ative)\b|emerg(?:ed|ing) as|meticulous|beautiful|luxur)|\d{3}\+|[!！我您你]|利好|高度重视/gi;
/** Contractions and plans mark talk, as opposed to a record. */
const CHAT = /\b(?:it|that|there|here|we|I)['’](?:s|re|ve|d|ll|m)\b|\bwe (?:will|plan|want|hope|intend|believe|think)/i;
const PROCEDURE =
  /^(?:choose|open|enter|select|click|run|under|on the|in the)\b.*\b(?:choose|page|console|button|command|tab|menu)\b|(?:^|, )(?:choose|select|enter)\b|, use the \S+ command/i;
/** A paper's abstract and an article's lead say most. */
const OPENING_ENTRIES = 10;
const LONG_WORDS = 45;
const SALES_TALK_FACTOR = { withFigure: 0.8, without: 0.65 };

/** How much an entry would give a reader, whatever the question: a factor around 1. */
export function worthOf(entry: Entry): number {
  const { text, row, heading } = entry.candidate;
  if (row)
    return (
      (row.cells.some((cell) => /\d/.test(cell)) ? 1.3 : countWords(text) > LONG_WORDS / 2 ? 0.6 : 0.9) *
      (1 - Math.min(0.25, entry.rowNumber * 0.004))
    );
  const words = countWords(text);
  const [givesFigure, isFinding] = [hasFigure(text), FINDING.test(text)];
  const opening = 0.25 / (1 + entry.position / OPENING_ENTRIES);
  const bonus = 0.35 * Number(givesFigure) + 0.08 * Number(NAME.test(text)) + 0.22 * Number(isFinding);
  const penalty =
    0.2 * Number(isQuotation(text) && !givesFigure && !isFinding) +
    (endsInStop(text) ? 0 : heading ? 0.1 : 0.3) +
    0.25 * Number(CHAT.test(text)) +
    0.4 * Number(PROCEDURE.test(text)) +
    0.2 * Number(words < 7) +
    Math.max(0, words - LONG_WORDS) * 0.007;
  const puffs = Math.min(3, text.match(SALES_TALK)?.length ?? 0);
  return (0.75 + opening + bonus - penalty) * SALES_TALK_FACTOR[givesFigure ? 'withFigure' : 'without'] ** puffs;
}
