import type { Source } from '../sources/source.ts';
import { pack, sameCells, unique } from '../text/collections.ts';
import { estimateTokens } from '../text/estimate-tokens.ts';
import { figuresIn } from '../text/figures.ts';
import { keywordIndex } from '../text/search.ts';
import type { Carried } from './carry-facts.ts';
import { type AnchoredRun, packRuns } from './extraction.ts';
import type { Mention } from './fact.ts';
import { quotedInSetting } from './mention.ts';
import { unitsToRead } from './units-to-read.ts';

// An editor that reads a bundle whole keeps only the lines that it points at. An update may need the others, such as
// the runner-up's price when the leader withdraws.

const LINES_A_FIGURE = 4;
const MOST_TOKENS = 2000;

/** The lines of these sources that are neither facts nor in the `runs` that are about to be read. */
export function passedOver(sources: Source[], carried: Carried, runs: AnchoredRun[]): AnchoredRun[] {
  const due = new Set(
    runs.flatMap(({ source, units }) =>
      units.flatMap(({ start, role }) => (role === 'context' ? [] : `${source} ${start}`)),
    ),
  );
  const unread = unitsToRead(sources, carried, undefined).map(({ source, units }) => ({
    source,
    units: units.filter(({ start }) => !due.has(`${source.id} ${start}`)),
  }));
  return packRuns(unread.filter(({ units }) => units.some(({ role }) => role !== 'context'))).flat();
}

/** The lines that may now beat a changed figure: its table's other rows, or like lines with a figure in its unit. */
export function contenders<Line extends Mention>(changed: Mention[], lines: Line[]): Line[] {
  const index = keywordIndex(lines.map(quotedInSetting));
  const unitsOf = ({ text }: Mention): string[] => figuresIn(text).map(({ kind, unit }) => `${kind} ${unit}`);
  const found = changed.flatMap((mention) => {
    if (mention.row)
      return lines.filter(
        ({ source, row }) => source === mention.source && sameCells(row?.columns, mention.row!.columns),
      );
    const units = unitsOf(mention);
    const isComparable = (at: number): boolean => unitsOf(lines[at]!).some((unit) => units.includes(unit));
    return index.search(quotedInSetting(mention), LINES_A_FIGURE, isComparable).map((hit) => lines[hit.index]!);
  });
  return pack(unique(found), MOST_TOKENS, ({ text }) => estimateTokens(text))[0] ?? [];
}
