import { max, range } from 'd3-array';
import { tokens } from '../../text/words.ts';
import type { Column } from './columns.ts';
import { figureAt } from './runs.ts';
import type { Subtotals } from './subtotals.ts';

/** Beside a few countries, "Europe" may be their peer. Beside so many, it holds some of them. */
const LEAST_COUNTRIES = 20;
const MOST_NAMES = 1000;
/** The codes in two letters that stand for groups. Those in digits all do. */
const GROUP_CODES = ['EU', 'EZ'];

/**
 * Statistics of countries list "World" and "Europe" among them, in alphabetical order, where no run of rows shows what
 * they are. Any other name that is no country's is in doubt if it holds a region's, or outdoes every country.
 */
export function findRegions(columns: Column[], language: string): Subtotals {
  for (const { kind, cells, codes } of columns) {
    if (kind !== 'text' || cells.length <= LEAST_COUNTRIES || cells.length > MOST_NAMES) continue;
    const { countries, groups } = regionNames(language);
    const names = cells.map((cell) => spelt(cell.replace(/\(.*\)$/, '')));
    const isCountry = names.map((name) => countries.has(name));
    const isGroup = names.map((name) => groups.includes(name));
    const isListing = isCountry.filter(Boolean).length >= Math.max(LEAST_COUNTRIES, cells.length / 2);
    if (!isListing || !isGroup.includes(true)) continue;

    const rows = range(codes.length);
    const others = rows.filter((row) => !isCountry[codes[row]!] && !isGroup[codes[row]!]);
    // "Europe and Central Asia" is a total, and "Rest of Europe" is not.
    const isDoubtful = names.map((name) => groups.some((group) => name.includes(group)));
    for (const column of columns.filter((one) => one.kind === 'number')) {
      const most = max(rows, (row) => (isCountry[codes[row]!] ? figureAt(column, row) : 0))!;
      for (const row of others) if (figureAt(column, row) > most) isDoubtful[codes[row]!] = true;
    }
    return {
      sure: rows.filter((row) => isGroup[codes[row]!]),
      doubtful: others.filter((row) => isDoubtful[codes[row]!]),
    };
  }
  return { sure: [], doubtful: [] };
}

const known = new Map<string, { countries: Set<string>; groups: string[] }>();

/** In English too, which a table of names and figures may be taken for or be in. */
function regionNames(language: string): { countries: Set<string>; groups: string[] } {
  if (known.has(language)) return known.get(language)!;
  const namers = ['en', language].map((locale) => new Intl.DisplayNames(locale, { type: 'region', fallback: 'none' }));
  const namesOf = (codes: string[]): string[] =>
    namers.flatMap((namer) => codes.flatMap((code) => namer.of(code) ?? [])).map(spelt);
  const letters = range(26).map((at) => String.fromCharCode(65 + at));
  const countries = new Set(
    namesOf(letters.flatMap((a) => letters.map((b) => a + b)).filter((code) => !GROUP_CODES.includes(code))),
  );
  // Some numbers are other codes for a country.
  const groups = namesOf([...GROUP_CODES, ...range(1, 420).map((code) => String(code).padStart(3, '0'))]).filter(
    (name) => !countries.has(name),
  );
  return known.set(language, { countries, groups }).get(language)!;
}

function spelt(name: string): string {
  return ` ${tokens(name).join(' ')} `;
}
