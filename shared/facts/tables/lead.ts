import { groupBy, unique } from '../../text/collections.ts';
import { firstFew } from '../../text/first-few.ts';

interface Worked {
  tableRows: number;
  /** Those that meet the conditions. */
  rows: number;
  where: string[];
  /** Their names. */
  totalRowsLeftOut: string[];
  /** Undefined if each result is one row, and empty if there is one result for all. */
  groupedBy?: string[];
  listed?: { shown: number; of: number };
  ranking?: { rank: string; by: string; tiesLeftOut: number; mixedUnits: string[] };
  lacking?: { figure: string; rows: number }[];
}

/** What a query worked out and over how many rows, as in "Lowest 5 of 173 rows by Delay". */
export function leadOf(worked: Worked): string {
  const { tableRows, rows, where, groupedBy, listed, ranking, lacking = [], totalRowsLeftOut: totals } = worked;
  const conditions = where.length > 0 ? ` where ${where.join(' and ')}` : '';
  const gaps = groupBy(
    lacking.filter((one) => one.rows > 0),
    (one) => one.rows,
  );
  const notes = [
    where.length > 0 ? `the table has ${counted(tableRows, 'row')}` : [],
    Array.from(
      gaps,
      ([count, all]) =>
        `${counted(count, 'row')} left out of ${all.map(({ figure }) => figure).join(', ')} for want of a figure`,
    ),
    totals.length > 0 ? `${counted(totals.length, 'total row')} left out: ${firstFew(unique(totals))}` : [],
    ranking?.tiesLeftOut ? `${ranking.tiesLeftOut.toLocaleString('en')} more tie with the last` : [],
    ranking?.mixedUnits.map((column) => `the rows differ in ${column}, and nothing is converted`) ?? [],
  ].flat();

  const over = `worked out over ${counted(rows, 'row')}${conditions}`;
  const whole = listed && groupedBy?.length !== 0 ? listing(listed, groupedBy ? 'group' : 'row', ranking) : undefined;
  const main = !whole
    ? over
    : groupedBy
      ? `${whole}, ${over}, grouped by ${groupedBy.join(' and ')}`
      : `${whole}${conditions && ranking ? ',' : ''}${conditions}`;
  return `${main[0]!.toUpperCase()}${main.slice(1)}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
}

/** The line of a result that holds only if these rows are totals, or only if they are not. */
export function supposing(names: string[], areTotals: boolean, lead: string): string {
  const [verb, noun] = names.length > 1 ? ['are', 'totals'] : ['is', 'a total'];
  const supposed = `${firstFew(names)} ${verb} ${areTotals ? '' : 'not '}${noun} of other rows`;
  return `If ${supposed}, which the figures leave open: ${lead[0]!.toLowerCase()}${lead.slice(1)}`;
}

function listing({ shown, of }: NonNullable<Worked['listed']>, noun: string, ranking: Worked['ranking']): string {
  if (!ranking) return shown < of ? `only ${shown} of ${counted(of, noun)}` : `all ${counted(of, noun)}`;
  const { rank, by } = ranking;
  return shown < of
    ? `${rank} ${shown} of ${counted(of, noun)} by ${by}`
    : `all ${counted(of, noun)} by ${by}, ${rank} first`;
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
