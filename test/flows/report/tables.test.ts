import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { measureOf, queryOf } from '../../../shared/engines/table-query.ts';
import { audit, listSources } from '../../../shared/index.ts';
import { auditAnswers } from '../../../testkit/audit-answers.ts';
import { askOfTables } from '../../../testkit/table-answers.ts';
import { ENGINES, reportFolder } from '../../support/report-folder.ts';

const name = (at: number) => `Lock ${String.fromCharCode(65 + (at % 26))}${'aeiou'[Math.floor(at / 26)]}`;
/** Lock Aa waits 10 minutes, Lock Ba 11, and so on. */
const locks = (waits: Record<string, number> = {}, count = 80) => ({
  task: 'Which locks have the lowest wait?',
  sources: [
    {
      url: 'https://canals.example/locks',
      title: 'Locks',
      content: [
        '| Lock | Wait (minutes) |',
        '| --- | --- |',
        ...Array.from({ length: count }, (_, at) => `| ${name(at)} | ${waits[name(at)] ?? 10 + at} |`),
      ].join('\n'),
    },
  ],
});

describe('a large table, with a model', () => {
  it('is queried and not extracted', async () => {
    const report = await reportFolder('model');
    await report.write(locks());
    await report.expectSound(locks());
    expect(report.server.calls.filter((call) => call.name === 'extract')).toEqual([]);
    expect(report.graph().facts.map(({ text }) => text)).toEqual([
      ...[0, 1, 2, 3, 4].map((at) => `Place: ${at + 1}; Lock: ${name(at)}; Wait (minutes): ${10 + at}`),
      'Sum of Wait (minutes): 3,960',
    ]);
    expect(report.body()).toContain('3,960');
  });

  it('gives calculations, which the page and the graph do not pass off as quotes', async () => {
    const report = await reportFolder('model');
    await report.write(locks());
    expect(report.sentences().find(({ text }) => text.includes('3,960'))).toMatchObject({ kind: 'calculation' });
    expect(report.fact('Sum of')).toMatchObject({ computed: { description: 'Worked out over 80 rows', rows: 80 } });
    const page = report.read('report.html');
    expect(page).toContain('<strong>Calculated</strong> Worked out over 80 rows. Sum of Wait (minutes): 3,960');
    expect(page).toContain('<mark>Lock Bo</mark>');
    expect(page).not.toContain('<mark>3,960');
  });

  it('is asked the same again on an update, with no call: a row keeps its id, and one that leaves goes', async () => {
    const report = await reportFolder('model');
    await report.write(locks());
    const ids = ['Lock Aa', 'Lock Ba', 'Sum of'].map((words) => report.fact(words).id);
    const after = locks({ 'Lock Aa': 500 });
    await report.update(after);
    await report.expectSound(after);
    expect(report.server.calls.filter((call) => ['extract', 'query_tables'].includes(call.name))).toEqual([]);
    expect(report.fact('Lock Ba')).toMatchObject({ id: ids[1], text: 'Place: 1; Lock: Lock Ba; Wait (minutes): 11' });
    expect(report.fact('Sum of')).toMatchObject({ id: ids[2], text: 'Sum of Wait (minutes): 4,450' });
    expect(ids).not.toContain(report.fact('Lock Fa').id);
    expect(report.body()).toContain('Lock Fa');
    expect(report.body()).not.toContain('Lock Aa');
  });
});

it('keeps the rows of a small table, and totals them too', async () => {
  const total = queryOf({ figures: [measureOf('Wait (minutes)', { total: 'sum' })] });
  const report = await reportFolder(
    'model',
    askOfTables(() => [total]),
  );
  await report.write(locks({}, 6));
  expect(report.fact('Lock Fa').text).toBe('Lock: Lock Fa; Wait (minutes): 15');
  expect(report.fact('Sum of').text).toBe('Sum of Wait (minutes): 75');
});

describe.each(ENGINES)('a large table on the %s engine', (engine) => {
  it('gives up its old results for a new task', async () => {
    const ranked = (message: string) => [
      queryOf({
        figures: [measureOf('Wait (minutes)')],
        rank: message.includes('highest') ? 'highest' : 'lowest',
        limit: 5,
      }),
    ];
    const report = await reportFolder(engine, {
      query_tables: (message) => askOfTables(() => ranked(message)).query_tables!(message),
    });
    await report.write(locks());
    const after = { ...locks(), task: 'Which locks have the highest wait?' };
    await report.update(after);
    await report.expectSound(after);
    expect(report.body()).toContain('Lock Bo');
    expect(report.body()).not.toContain('Lock Aa');
  });
});

describe('a large table, with no model', () => {
  const rowsOf = (markdown: string) => markdown.match(/^\| \d.*(?= \[)/gm);

  it('is ranked, and stays in order when an update moves its rows', async () => {
    const report = await reportFolder('embedded');
    await report.write(locks());
    expect(report.body()).toContain('Lowest 5 of 80 rows by Wait (minutes)');
    expect(report.sentences().filter(({ facts }) => facts.length > 0)).toMatchObject(
      Array(5).fill({ kind: 'calculation' }),
    );
    await report.update(locks({ 'Lock Aa': 500, 'Lock Da': 2, 'Lock Za': 3 }));
    expect(rowsOf(report.body())).toEqual([
      '| 1 | Lock Da | 2',
      '| 2 | Lock Za | 3',
      '| 3 | Lock Ba | 11',
      '| 4 | Lock Ca | 12',
      '| 5 | Lock Ea | 14',
    ]);
  });

  it.each([
    ['Which marina has the most boats?', 'Boats'],
    ['Which marina is the cheapest?', 'Price'],
    ['Which marina shelters boats the least?', undefined],
    ['Where do boats get the most sunshine?', undefined],
  ])('is ranked only by a column that is plainly meant: %s', async (task, column) => {
    const rows = Array.from({ length: 60 }, (_, at) => `| ${name(at)} | ${40 + at} | ${900 - at} | ${3 + (at % 7)} |`);
    const content = ['| Marina | Boats | Price | Cranes |', '| --- | --- | --- | --- |', ...rows].join('\n');
    const report = await reportFolder('embedded');
    await report.write({ task, sources: [{ url: 'https://canals.example/marinas', title: 'Marinas', content }] });
    expect(/of 60 rows by (\w+)/.exec(report.body())?.[1]).toBe(column);
  });

  it('gives the row that the task names', async () => {
    const report = await reportFolder('embedded');
    await report.write({ ...locks(), task: 'How long is the wait at Lock Ke?' });
    expect(report.body()).toContain('| Lock Ke | 46');
  });
});

describe('a table too long to read', () => {
  const log = (note: (at: number) => string) =>
    ['| Job | Note | Hours |', '| --- | --- | --- |']
      .concat(Array.from({ length: 5200 }, (_, at) => `| J${at} | ${note(at)} | ${1 + (at % 9)} |`))
      .join('\n');
  const routine = 'The crew greased the gate hinges and swept the steps';
  const page = (path: string, content: string) => ({
    url: `https://canals.example/${path}`,
    title: 'Works log',
    content,
  });
  const text = log((at) => (at === 5100 ? 'Otters have burrowed into the towpath bank near the weir' : routine));

  it('still gives its relevant rows of prose', async () => {
    const report = await reportFolder('embedded');
    await report.write({ task: 'What damage have otters done?', sources: [page('log', text)] });
    expect(report.body()).toContain('Otters have burrowed into the towpath bank');
  });

  it('is not taken for a copy of one that differs in a row', async () => {
    const { sources } = await listSources({
      sources: [
        page('a', text),
        page(
          'b',
          log(() => routine),
        ),
      ],
    });
    expect(sources.map(({ status }) => status)).toEqual(['read', 'read']);
  });

  it('gives an audit the row that a claim is about', async () => {
    const { root, server } = await reportFolder('model', auditAnswers);
    writeFileSync(join(root, 'memo.md'), 'Otters have burrowed into the towpath bank near the weir.\n');
    const options = { out: join(root, 'audit'), model: 'stand-in', baseUrl: server.baseUrl };
    const result = await audit(join(root, 'memo.md'), { ...options, sources: { sources: [page('log', text)] } });
    expect(result.claims).toMatchObject([{ verdict: 'supported', evidence: [{ start: text.indexOf('| J5100') }] }]);
  });
});
