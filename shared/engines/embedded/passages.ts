import { groupBy } from '../../text/collections.ts';
import { linesIn } from '../../text/setting.ts';
import { countWords } from '../../text/words.ts';
import type { FactView } from '../fact-view.ts';

/** Beyond this many columns, a row's figures drown what it is about. */
const NARROW_COLUMNS = 8;
const SMALL = { table: { parts: 12, words: 160 }, list: { parts: 6, words: 60 } };

/** A fact's own words, as a model should read them. */
export function wordsOf({ text, row }: Pick<FactView, 'text' | 'row'>): string {
  if (!row || row.columns.length <= NARROW_COLUMNS) return text;
  return row.cells.filter((cell) => /\p{L}/u.test(cell)).join('; ') || text;
}

/** How many words a brief takes to quote it. */
export function wordsShown({ text, row, setting }: FactView): number {
  return countWords(row?.cells.join(' ') ?? [...linesIn(setting, 'lead'), text].join(' '));
}

/** Where a fact stands: its source, headings and lead-ins, and the columns that `wordsOf` leaves out. */
export function placeOf({ source, setting, row }: FactView): string {
  const columns = row && row.columns.length > NARROW_COLUMNS ? [row.columns.join(', ').replaceAll('_', ' ')] : [];
  return [...new Set([source.title, ...linesIn(setting, 'heading', 'lead'), ...columns])].join(' › ');
}

/** The indexes of each source's facts, in the source's order. */
export function bySource(facts: FactView[]): number[][] {
  const groups = groupBy(facts.keys(), (index) => facts[index]!.source.id);
  return Array.from(groups.values(), (group) =>
    group.sort((a, b) => facts[a]!.source.offset - facts[b]!.source.offset),
  );
}

export function documentsOf(facts: FactView[]): string[] {
  return bySource(facts).map((group) => group.map((index) => facts[index]!.text).join(' '));
}

/** Gives all the facts of the table or list that a fact is in, if that is small enough to quote whole. */
export function smallWholes(facts: FactView[]): (fact: number) => number[] {
  const keyOf = (at: number): string | undefined => {
    const { row, setting, source } = facts[at]!;
    const lead = linesIn(setting, 'lead').at(-1) ?? '';
    // A speaker's name announces no list.
    const isListed = /[:：]$/.test(lead) && countWords(lead) > 3;
    return row || isListed ? [source.id, row?.columns, ...linesIn(setting, 'heading', 'lead')].join('\n') : undefined;
  };
  const wholes = groupBy(facts.keys(), keyOf);
  wholes.delete(undefined);
  return (fact) => {
    const [whole = [], most] = [wholes.get(keyOf(fact)), SMALL[facts[fact]!.row ? 'table' : 'list']];
    const words = (): string[] => whole.flatMap((at) => facts[at]!.row?.cells ?? facts[at]!.text);
    return whole.length <= most.parts && countWords(words().join(' ')) <= most.words ? whole : [];
  };
}

/** Whether the first fact is quoted with the second, as its lead-in or footnote. */
export function leads({ text, source }: FactView, { setting, row, source: own }: FactView): boolean {
  return !row && source.id === own.id && setting.some((line) => line.role !== 'heading' && line.text === text);
}
