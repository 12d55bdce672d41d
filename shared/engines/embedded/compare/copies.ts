import { groupBy } from '../../../text/collections.ts';
import { linesIn } from '../../../text/setting.ts';
import { countWords, isNegated } from '../../../text/words.ts';
import type { FactView } from '../../fact-view.ts';
import { IDENTIFIER } from '../tables/column-fits.ts';
import { spaced } from '../tables/read-question.ts';
import { ownWords } from './contrast.ts';

/** Fewer words, such as "Not included", are true of many things. */
const LEAST_WORDS = 6;
/** More copies than this are a line of a form. */
const MOST_COPIES = 8;
/** Two tables of fewer columns may share a few cells by chance. */
const WIDE = 10;
/** A paper's raised citation numbers, run into the word before: "in two trials3,4". */
const RAISED_NUMBERS = /(?<=\p{Ll}{4})\d{1,3}(?:[,–]\d{1,3})*(?=[ ,.;]|$)/gu;

/**
 * Pairs in the same words, of which the first adds nothing to the second: all that qualifies it qualifies the second
 * too. They are a table that a page prints twice, or a list that a summary repeats under a shorter lead-in.
 */
export function copiesIn(facts: FactView[]): [number, number][] {
  const texts = facts.map(({ text }) => text.replace(/[.;。；]$/, ''));
  const bare = texts.map((text) => text.replace(RAISED_NUMBERS, ''));
  const worded = [...facts.keys()].filter((at) => facts[at]!.row || countWords(bare[at]!) >= LEAST_WORDS);
  const groups = [...groupBy(worded, (at) => bare[at]).values()].filter(({ length }) => length <= MOST_COPIES);
  const isCopy = (a: number, b: number): boolean => {
    // With digits on both, those may be what they differ in, as "python2" and "python3" do.
    const isWorded = texts[a] === texts[b] || texts[a] === bare[a] || texts[b] === bare[b];
    const [ours, theirs] = [facts[a]!, facts[b]!];
    // Of a table that stands twice under one heading, either copy will do.
    const isReprint =
      !!ours.row && ours.source.id === theirs.source.id && ours.setting.at(-1)?.text === theirs.setting.at(-1)?.text;
    return a !== b && isWorded && (addsNoQualifier(ours, theirs) || (isReprint && addsNoQualifier(theirs, ours)));
  };
  return pairsIn(groups, isCopy);
}

/** Pairs of rows, of which the first is an extract of a far wider second: numbering aside, it has no cell of its own. */
export function extractsIn(facts: FactView[]): [number, number][] {
  const cells = facts.map(({ row }) =>
    (row?.cells ?? []).flatMap((cell, at) => {
      const column = row!.columns[at] ?? '';
      // A first column of digits is a code or a number, whatever it is called.
      const isNumbering = IDENTIFIER.test(spaced(column)) || (at === 0 && /^\d+$/.test(cell));
      return isNumbering ? [] : `${column.toLowerCase()} ${cell}`;
    }),
  );
  const rows = [...facts.keys()].filter((at) => cells[at]!.length > 1);
  const groups = [...groupBy(rows, (at) => cells[at]![0]).values()].filter(({ length }) => length <= MOST_COPIES);
  const isExtract = (a: number, b: number): boolean =>
    cells[b]!.length >= Math.max(WIDE, 2 * cells[a]!.length) && cells[a]!.every((cell) => cells[b]!.includes(cell));
  return pairsIn(groups, isExtract);
}

function pairsIn(groups: number[][], holds: (a: number, b: number) => boolean): [number, number][] {
  return groups.flatMap((group) =>
    group.flatMap((a) => group.filter((b) => holds(a, b)).map((b): [number, number] => [a, b])),
  );
}

function addsNoQualifier(fact: FactView, other: FactView): boolean {
  const [ours, theirs] = [fact, other].map(({ setting, row }) =>
    [...(row ? linesIn(setting, 'heading') : []), ...linesIn(setting, 'lead', 'note')].join(' '),
  ) as [string, string];
  const hasOwnFigure = ours.match(/\d+/g)?.some((figure) => !theirs.includes(figure));
  return isNegated(ours) === isNegated(theirs) && ownWords(ours, theirs).length === 0 && !hasOwnFigure;
}
