import { countWords } from '../../../text/words.ts';
import type { Selection, UnitRun } from '../../ranker.ts';
import { noticesIn } from '../compare/notices.ts';
import { endsInStop } from '../../../text/line-breaks.ts';
import { isClause, isDateLine, isRunInTitle, refersBack } from '../../../text/sentence-form.ts';

const SHORT_WORDS = 20;
const MOST_CLAUSES = 12;
/** Characters between two sentences of one item or paragraph. */
const MOST_GAP = { item: 2, sentence: 7, row: -1 };

/** Every unit that states something. Only `arrange` sees enough to tell which matter. */
export function extract(run: UnitRun): Selection {
  const { units } = run;
  const follows = (at: number): boolean => {
    const [before, own] = [units[at - 1], units[at]];
    return !!before && before.block === own?.block && own.start - before.end <= MOST_GAP[own.kind];
  };
  let first = 0;
  const facts = units.flatMap(({ text, kind, role, setting }, at): Selection['facts'] => {
    if (!follows(at)) first = at;
    const isScrap =
      !/\p{L}/u.test(text) ||
      /(?:[?？]|[:：]\.?)$|[,;:?][,;]/.test(text) ||
      (!endsInStop(text) && !isClause(text) && isClause(units[at + 1]?.text ?? '')) ||
      isDateLine(text, run.date) ||
      (text === run.title && !endsInStop(text) && units.length > 1) ||
      (at === first &&
        isRunInTitle(text) &&
        (follows(at + 1) || !!units[at + 1]?.setting.some((line) => line.text === text))) ||
      (countWords(text) < 3 && !/\d/.test(text) && !(kind === 'item' && setting.length > 0));
    if (role !== 'required' && (role === 'context' || (isScrap && kind !== 'row'))) return [];
    // An item's short opening says what the rest of it is about.
    const opening = units[first]!.text;
    const isHeaded =
      kind === 'item' && (isRunInTitle(opening) || (countWords(opening) <= SHORT_WORDS && !/\d/.test(text)));
    const context = at === first ? [] : [...(isHeaded ? [first] : []), ...(refersBack(text) ? [at - 1] : [])];
    if (isClause(text) && setting.every((line) => line.role !== 'lead')) {
      const stem = units.slice(Math.max(0, at - MOST_CLAUSES), at).findLast((unit) => !isClause(unit.text));
      if (stem && !endsInStop(stem.text)) context.push(units.indexOf(stem));
      else if (role !== 'required') return [];
    }
    return [{ units: [at], context, grade: 'contextual', salience: 0, topic: null }];
  });
  return { facts, notices: noticesIn(run) };
}
