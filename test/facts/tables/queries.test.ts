import { describe, expect, it } from 'vitest';
import { type Filter, measureOf, type Query, queryOf } from '../../../shared/engines/table-query.ts';
import { dataTablesOf } from '../../../shared/facts/tables/data-table.ts';
import { resultMentions } from '../../../shared/facts/tables/result-mentions.ts';

const markdown = ([header, ...rows]: string[]) =>
  [header!, header!.replace(/[^|]+/g, '---'), ...rows].map((row) => `| ${row.replaceAll('|', ' | ')} |`).join('\n');
function mentions(text: string, parts: Partial<Query>) {
  const source = { id: 's1', text, parts: [] };
  return dataTablesOf(source).flatMap((table) => resultMentions(source, table, queryOf(parts)));
}
/** The lead, and then each row's cells. */
function ask(rows: string[], parts: Partial<Query>) {
  const found = mentions(markdown(rows), parts);
  return [...(found[0]?.setting ?? []).map(({ text }) => text), ...found.map(({ row }) => row!.cells.join('|'))];
}
const where = (column: string, is: Filter['is'], ...values: string[]) => ({
  where: [{ column, is, values, other: '' }],
});
const sumOf = (column: string) => ({ figures: [measureOf(column, { total: 'sum' })] });
const times = (count: number, row: (at: number) => string) => Array.from({ length: count }, (_, at) => row(at));

const STALLS = [
  'Stall|Hall|Opened|Rent|Takings',
  'Figs|East|2024-01-09|£200|£1,300',
  'Soap|West|2024-02-20|£400|£380',
  'Wool|East|2024-04-02|£250|£2,000',
  'Maps|West|2025-01-15|£100|£380',
  'Pies|East|2025-03-30|£300|n/a',
  'Hats|West|2025-07-01|£150|£940',
];

describe('a query', () => {
  it('ranks over the whole set, with ties in one place, and says what it left out', () => {
    expect(ask(STALLS, { figures: [measureOf('Takings')], rank: 'lowest', limit: 1 })).toEqual([
      'Lowest 2 of 5 rows by Takings (1 row left out of Takings for want of a figure)',
      '1|Soap|£380',
      '1|Maps|£380',
    ]);
  });

  it('ranks by a ratio', () => {
    const figures = [measureOf('Takings', { op: '/', other: 'Rent' })];
    expect(ask(STALLS, { figures, rank: 'highest', limit: 2 }).slice(1)).toEqual(['1|Wool|8', '2|Figs|6.5']);
  });

  it('totals by group, and divides sums over the rows that have both figures', () => {
    const figures = [
      measureOf('Rent', { total: 'sum' }),
      measureOf('Rent', { total: 'share' }),
      measureOf('Rent', { total: 'median' }),
      measureOf('Takings', { total: 'sum', op: '/', other: 'Rent' }),
    ];
    expect(ask(STALLS, { groupBy: [{ column: 'Hall', period: '' }], figures }).slice(1)).toEqual([
      'East|£750|53.57%|£250|7.33',
      'West|£650|46.43%|£150|2.62',
    ]);
  });

  it('groups and filters by period', () => {
    expect(
      ask(STALLS, { ...where('Opened', '<=', '2024'), groupBy: [{ column: 'Opened', period: 'quarter' }] }),
    ).toEqual([
      'All 2 groups, worked out over 3 rows where Opened is at most 2024, grouped by Opened (quarter) (the table has 6 rows)',
      '2024-Q1|2',
      '2024-Q2|1',
    ]);
  });

  it('compares two columns, and finds that no row meets a condition', () => {
    expect(
      ask(STALLS, { where: [{ column: 'Takings', is: '<', values: [], other: 'Rent' }], show: ['Stall'] }),
    ).toEqual(['All 1 row where Takings is below Rent (the table has 6 rows)', 'Soap|£380|£400']);
    expect(ask(STALLS, where('Rent', '>', '900'))).toEqual([
      'Worked out over 0 rows where Rent is above £900 (the table has 6 rows)',
      '0',
    ]);
  });

  it.each<[string, Partial<Query>]>([
    ['a column that is not there', sumOf('Profit')],
    ['a sum of text', sumOf('Hall')],
    ['a sum of dates', sumOf('Opened')],
    ['a count of a misspelt name', { ...where('Hall', 'in', 'Est'), figures: [measureOf('', { total: 'count' })] }],
    ['a total beside a single row', { figures: [measureOf('Rent', { total: 'sum' }), measureOf('Takings')] }],
    ['a ranking by nothing', { rank: 'highest' }],
  ])('gives nothing for %s', (_, parts) => {
    expect(ask(STALLS, parts)).toEqual([]);
  });

  it('never adds different currencies', () => {
    const rows = ['Item|Paid in|Cost', ...times(6, (at) => `Item ${at}|${at < 2 ? 'EUR' : 'JPY'}|${10 + at}`)];
    expect(ask(rows, sumOf('Cost')).slice(1)).toEqual(['EUR|21', 'JPY|54']);
  });
});

describe('a column', () => {
  const total = (cells: string[], before = '') =>
    mentions(
      before + markdown(['Lot|Row|Amount', ...[...cells, '', '', '', ''].map((cell, at) => `Lot ${at}|${at}|${cell}`)]),
      sumOf('Amount'),
    )[0]?.row!.cells[0];

  it.each([
    [['0.1', '0.2'], '0.3'],
    [['$1,200.50', '($200.25)', '-$0.25'], '$1,000.00'],
    [['1.200,5', '3,25'], '1,203.75'],
    [['12 kg', '−2 kg', '—'], '10 kg'],
    [['1.00E+05', '250'], '100,250'],
    [['1,20,000', '5,000'], '125,000'],
    [['40', '~~900~~', '2'], '42'],
  ])('of %j comes to %s', (cells, sum) => {
    expect(total(cells)).toBe(sum);
  });

  it.each([
    [['12 kg', '800 g']],
    [['$5', '€5']],
    [['5%', '5']],
    [['1.5', '2,5']],
    [['500', '1.250']],
    [['12', 'about 15']],
    [['12', 'Free']],
    [['10-12', '15']],
    [['1\ufffd0', '15']],
    [['\ufffd40', '15']],
    [['00501', '10001']],
    [['12345678901234567890', '1']],
  ])('of %j is not summed', (cells) => {
    expect(total(cells)).toBeUndefined();
  });

  it('of "1,250" is summed only where the language settles it', () => {
    expect(total(['1,250', '2,500'])).toBe('3,750');
    expect(
      total(['1,250', '2,500'], 'Die Tabelle ist nicht neu, und sie wird auch nicht mehr gepflegt.\n\n'),
    ).toBeUndefined();
  });
});

describe("a table's own totals", () => {
  const [north, south] = [
    ['Ayr|11', 'Elgin|23', 'Wick|7'],
    ['Bath|40', 'Hove|18', 'Looe|6'],
  ];
  it.each([
    ['at the foot', [...north, ...south, '**Total**|105']],
    ['with no label', [...north, ...south, '|105']],
    ['in bold', [...north, ...south, '**Yhteensä**|**105**']],
    ['named for the groups above them', [...north, 'Scotland|41', ...south, 'England|64']],
    ['named for the groups below them', ['Scotland|41', ...north, 'England|64', ...south]],
    ['that a grand total shows to be so', [...north, 'Scotland|41', ...south, 'Total|105']],
    ['in stages', [...north, 'North total|41', ...south, 'Total for the south|64', 'Total of both|105']],
    ['that are wrong', [...north, ...south, 'Grand total|150']],
  ])('%s are not counted twice, nor ranked', (_, rows) => {
    expect(ask(['Town|Boats', ...rows], sumOf('Boats'))).toEqual([
      expect.stringMatching(/6 rows \(\d total rows? left out/),
      '105',
    ]);
    expect(ask(['Town|Boats', ...rows], { figures: [measureOf('Boats')], rank: 'highest', limit: 1 })[1]).toBe(
      '1|Bath|40',
    );
  });

  const fleets = (rows: string[]) => ask(['Town|Boats|Crew|Mean age', ...rows], sumOf('Boats'));
  const [isles, coast] = [
    ['Barra|14|52|31.5', 'Coll|9|40|28.0', 'Tiree|22|61|35.2'],
    ['Deal|31|77|22.4', 'Rye|12|45|19.9', 'Fowey|17|38|40.1'],
  ];

  it('are known by two columns that add up, wherever they stand and however deep', () => {
    const isSix = [expect.stringMatching(/^Worked out over 6 rows \(\d total rows? left out/), '105'];
    expect(fleets([coast[0]!, 'Hebrides|45|153|32.4', ...isles, ...coast.slice(1)])).toEqual(isSix);
    expect(fleets(['Britain|105|313|29.0', 'Hebrides|45|153|32.4', ...isles, 'Coast|60|160|27.0', ...coast])).toEqual(
      isSix,
    );
  });

  it('are not a first row that equals the rest in one column of several, or that a grand total counts', () => {
    expect(fleets(['Leith|105|90|55.0', ...isles, ...coast])).toEqual(['Worked out over 7 rows', '210']);
    expect(ask(['Town|Boats', 'Leith|105', ...north, ...south, 'Total|210'], sumOf('Boats'))[1]).toBe('210');
  });

  it.each([
    ['first', 'Leith', ['Leith|105', ...north, ...south], '210'],
    ['in the middle', 'Scotland', [...north, 'Scotland|41', ...south], '146'],
  ])('give both results where a row that stands %s may be one by chance', (_, name, rows, counting) => {
    const results = mentions(markdown(['Town|Boats', ...rows]), sumOf('Boats'));
    expect(results.map(({ setting, row }) => [setting[0]!.text, row!.cells[0]])).toEqual([
      [`If ${name} is not a total of other rows, which the figures leave open: worked out over 7 rows`, counting],
      [expect.stringMatching(`^If ${name} is a total of other rows, .* over 6 rows`), '105'],
    ]);
    expect(new Set(results.map(({ origin }) => origin!.key)).size).toBe(2);
    // The lowest is the same either way.
    expect(ask(['Town|Boats', ...rows], { figures: [measureOf('Boats')], rank: 'lowest', limit: 1 })).toHaveLength(2);
  });

  it('are not found in small figures that often add up, or in a column that is a share of another', () => {
    const orders = times(300, (at) => `Order ${at}|${[1, 2, 3, 2, 2, 4, 1][at % 7]}`);
    expect(ask(['Order|Boats', ...orders], sumOf('Boats'))[0]).toBe('Worked out over 300 rows');
    const pairs = times(8, (at) => `Order ${at}|${[310, 475, 128, 906][at >> 1]}`);
    expect(ask(['Order|Boats', ...pairs], sumOf('Boats'))).toEqual(['Worked out over 8 rows', '3,638']);
    const shares = ['Ure|1,207|50.0', 'Dee|431|17.9', 'Tay|310|12.8', 'Esk|222|9.2', 'Wye|143|5.9', 'Exe|101|4.2'];
    expect(ask(['Owner|Boats|Share', ...shares], sumOf('Boats')).slice(1)).toEqual(['2,414', '1,207']);
  });

  describe('among countries in alphabetical order', () => {
    const countries = (
      'Austria,Belgium,Brazil,Canada,Chile,Denmark,Egypt,Finland,France,Ghana,India,Italy,Japan,Kenya,Mexico,' +
      'Norway,Peru,Poland,South Africa,Spain,Sweden,Uganda'
    ).split(',');
    const table = (names: string[], groups: string[]) => [
      'Place|Boats',
      ...[...names.map((name, at) => `${name}|${1000 + at}`), ...groups].sort(),
    ];
    const most = (rows: string[]) => ask(rows, { figures: [measureOf('Boats')], rank: 'highest', limit: 1 }).slice(1);
    const groups = ['Europe|11,083', 'European Union (27)|10,068', 'World|22,231'];

    it('are known by their names', () => {
      expect(ask(table(countries, groups), sumOf('Boats'))).toEqual([
        'Worked out over 22 rows (3 total rows left out: European Union (27), Europe, World)',
        '22,231',
      ]);
    });

    it('are in doubt if they have another name and outdo every country', () => {
      expect(most(table(countries, [...groups, 'High income|15,140']))).toEqual([
        '1|High income|15,140',
        '1|Uganda|1021',
      ]);
    });

    it('are not regions that stand beside a few countries as their peers', () => {
      expect(most(table(['Brazil', 'Canada', 'India', 'Japan', 'Kenya'], ['Europe|11,083']))).toEqual([
        '1|Europe|11,083',
      ]);
    });
  });

  it('are told from a name', () => {
    expect(ask(['Town|Boats', ...north, 'Total Marine|9', ...south], sumOf('Boats'))[1]).toBe('114');
  });
});

describe('a long table', () => {
  const tickets = [
    'Ticket|Note|Hours',
    ...times(6000, (at) => `T${at}|${at === 5500 ? 'pump seal leak' : 'pump check'}|2`),
  ];

  it('anchors a total to its first and last rows', () => {
    const [{ text, anchors, origin }] = mentions(markdown(tickets), sumOf('Hours')) as [ReturnType<typeof mentions>[0]];
    expect(text).toBe('Sum of Hours: 12,000');
    expect(anchors.map(({ quote }) => quote)).toEqual([
      '| T0 | pump check | 2 |',
      '| T5999 | pump check | 2 |',
      '| Ticket | Note | Hours |',
    ]);
    expect(origin!.computedOver).toEqual({ start: anchors[0]!.start, end: anchors[1]!.end, rows: 6000 });
  });

  it('gives a row that is looked up as the source has it, and the closest of too many first', () => {
    expect(mentions(markdown(tickets), where('Ticket', 'in', 't7'))).toMatchObject([
      { text: 'Ticket: T7; Note: pump check; Hours: 2', setting: [], origin: { computedOver: undefined } },
    ]);
    expect(ask(tickets, { ...where('Note', 'has', 'pump', 'leak'), limit: 1 })[1]).toBe('T5500|pump seal leak|2');
  });

  it('of prose is read row by row, and one of figures is not', () => {
    const isLarge = (note: string) =>
      dataTablesOf({ text: markdown(['Risk|Note|Score', ...times(300, (at) => `R${at}|${note}|${at % 5}`)]) })[0]!
        .isLarge;
    expect([isLarge('Sea wall may fail'), isLarge('Open')]).toEqual([false, true]);
  });
});
