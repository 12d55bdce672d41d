import type { Span } from '../../text/unit.ts';
import { SOURCE_LABEL, type CitationMark } from './marks.ts';

/** Neighbouring marks, and the range to cut out of the sentence for them. */
interface MarkRun extends Span {
  marks: CitationMark[];
  /** Words within the range that belong to the sentence. */
  words?: Span;
}

const REACH = 40;
const LABEL = String.raw`(?:[*_]{0,2}${SOURCE_LABEL}[*_]{0,2}[:：]?[*_]{0,2} ?)`;
const SEPARATOR = /^[ ,;，；、]*(?:(?:and|&|\\?\][ ,;]*\\?\[|>[ ,;]*<) ?)?$/;
const OPENER = new RegExp(String.raw`(?:<sup>)?(?:[(（【]|\\?\[|<sup>|<) ?${LABEL}?<?$`, 'i');
const CLOSER = /^>? ?(?:[)）】]|\\?\]|<\/sup>|>)(?:<\/sup>)?/;
const AFTER_SENTENCE = new RegExp(
  String.raw`(?<=[.!?。！？]["”*]{0,2} ?)${LABEL}?<?$|(?<=\n)${LABEL}<?$|(?<=[^\n]\| {0,30})$`,
  'i',
);
const BEFORE_SENTENCE = /^>?(?:[.。][*_]?|[*_])?(?= {0,30}(?:$|\r?\n|\||\p{Lu}))/u;

/** A link is only a citation, and no part of its sentence, if it stands in brackets, in its own cell or after the stop. */
export function runsOf(text: string, marks: CitationMark[]): MarkRun[] {
  const groups: CitationMark[][] = [];
  for (const mark of marks) {
    const last = groups.at(-1)?.at(-1);
    const joins = last && mark.start - last.end <= 8 && SEPARATOR.test(text.slice(last.end, mark.start));
    if (joins) groups.at(-1)!.push(mark);
    else groups.push([mark]);
  }
  return groups.flatMap((group): MarkRun[] => {
    const [{ start }, { end }] = [group[0]!, group.at(-1)!];
    const before = text.slice(Math.max(0, start - REACH), start);
    const after = text.slice(end, end + REACH);
    const around = (opener: RegExp, closer: RegExp): MarkRun[] | undefined => {
      const [left, right] = [opener.exec(before)?.[0], closer.exec(after)?.[0]];
      if (left === undefined || right === undefined) return undefined;
      return [{ start: start - left.length, end: end + right.length, marks: group }];
    };
    const wrapsSentence = group.some((mark) => mark.words && !mark.target);
    const whole = wrapsSentence ? undefined : (around(AFTER_SENTENCE, BEFORE_SENTENCE) ?? around(OPENER, CLOSER));
    if (whole) return whole;
    if (group.every((mark) => !mark.words)) return [{ start, end, marks: group }];
    return group.map((mark) => ({ start: mark.start, end: mark.end, words: mark.words, marks: [mark] }));
  });
}
