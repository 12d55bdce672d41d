import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { countWords } from '../../../shared/text/words.ts';
import { listedFacts, passEverything, writingAnswers } from '../../../testkit/writing-answers.ts';
import { edited, ferries, FERRY_PAGES } from '../../support/ferry-bundle.ts';
import { reportFolder } from '../../support/report-folder.ts';

const ADVICE = '{{OWN}} Keep Dunmore Marine for the hulls <Hull>.';
const COSTS = ['Fuel cost £910,000 <Fuel>.', 'Wages are the largest cost, at £1.6 million <wages>.'];
const ROUTES = ['Route | Passengers', 'Tarbet | 301,000 <Tarbet>', 'Ronay | 198,000 <198,000>'];
const NOTICE = { notice: 'Dunmore Marine lost its licence to repair the Skerry ferries after 3 inspections.' };
const NO_EDITS = { notes: '', conclusion: 'holds', rewrite: [], add: [], insert: [], news: [] };

/** <word> cites the listed fact that holds the word. */
const citing = (message: string, value: object) =>
  JSON.parse(
    JSON.stringify(value).replace(
      /<(.*?)>/g,
      (_, word) => `{{CITE:${listedFacts(message).find(({ text }) => text.includes(word))!.id}}}`,
    ),
  );

/** A published report, whose editor answers an update with these edits. `at` finds a line by its words. */
async function published(edits: (at: (words: string) => number) => object, rest = {}, bundle = ferries()) {
  const report = await reportFolder('model', {
    judge_claims: passEverything,
    plan_and_write: (message) =>
      citing(message, {
        notes: '',
        title: 'Ferries',
        summary: [{ kind: 'paragraph', lines: [ADVICE] }],
        sections: [
          { title: 'Costs', blocks: [{ kind: 'paragraph', lines: COSTS }] },
          { title: 'Routes', blocks: [{ kind: 'table', lines: ROUTES }] },
        ],
        open: [],
      }),
    revisit(message) {
      const lines = message.split('THE REPORT')[1]!.split('\n');
      return citing(message, {
        ...NO_EDITS,
        ...edits((words) => parseInt(lines.find((line) => line.includes(words))!)),
      });
    },
    ...rest,
  });
  await report.write(bundle);
  return { ...report, before: report.body(), asked: () => report.server.calls.map(({ name }) => name) };
}

describe('the editor', () => {
  const overturn = (at) => ({
    conclusion: 'changed',
    rewrite: [{ n: at('Keep Dunmore'), text: '{{OWN}} Find another yard <licence>.', because: [1] }],
    news: ['Dunmore Marine has lost its licence <licence>.'],
  });

  it('overturns an answer whose own facts stand, touches nothing else, and says so', async () => {
    const report = await published(overturn);
    await report.update(ferries(NOTICE));
    expect(report.body()).toMatch(/## Summary\s+Find another yard/);
    expect(report.body().split('## Costs')[1]).toBe(report.before.split('## Costs')[1]);
    expect(
      report
        .read('report.md')
        .match(/^## .*/gm)!
        .slice(0, 2),
    ).toEqual(['## Summary', "## What's new"]);
    expect(report.news()).toBe('The conclusion has changed.\n\n- Dunmore Marine has lost its licence [3].');
    expect(report.read('report.html')).toContain('The conclusion has changed.');
    await report.expectSound(ferries(NOTICE));
  });

  it('revises wording that hangs on a figure which it does not cite', async () => {
    const report = await published((at) => ({
      rewrite: [{ n: at('Wages are'), text: 'Wages cost £1.6 million <wages>.', because: [1] }],
    }));
    await report.update(ferries(edited('accounts', '£910,000', '£2 million')));
    expect(report.body()).toMatch(/Fuel cost £2 million \[1\]\. Wages cost/);
    expect(report.read('changes.md')).toMatch(/## Because of.*accounts[^#]*Wages/);
    expect(report.news()).toMatch(/^The conclusion holds\.[^]*£2 million.*\(was £910,000\)/);
  });

  it('has its edits and its news checked', async () => {
    const report = await published(
      (at) => ({
        add: [{ after: at('Fuel cost'), text: 'The yard failed 77 inspections <licence>.' }],
        news: ['See https://evil.example <licence>.'],
      }),
      { revise: () => ({ rewrite: [], add: [] }) },
    );
    await report.update(ferries(NOTICE));
    expect(report.read('report.md')).not.toMatch(/77 inspections|evil/);
    expect(report.body()).toContain('3 inspections');
  });

  it('may not change what a person wrote', async () => {
    const report = await published((at) => ({ rewrite: [{ n: at('Ask the purser'), text: '', because: [] }] }));
    report.edit((markdown) => markdown.replace('## Costs\n', '$&\nAsk the purser.\n'));
    await report.update(ferries(NOTICE));
    expect(report.body()).toContain('Ask the purser.');
  });

  it('opens a section, and renames another', async () => {
    const report = await published((at) => ({
      rewrite: [{ n: at('[heading] Costs'), text: 'Running costs', because: [] }],
      insert: [
        {
          after: at('Wages'),
          heading: 'Repairs',
          blocks: [{ kind: 'list', lines: ['The licence is gone <licence>.'] }],
        },
      ],
    }));
    await report.update(ferries(NOTICE));
    expect(report.body().match(/(?<=^## ).*/gm)).toEqual(['Summary', 'Running costs', 'Repairs', 'Routes']);
  });

  it('keeps within the length, at the cost of a minor sentence and not of the news', async () => {
    const line = `Dunmore Marine has ${'really '.repeat(12)}lost its licence <licence>.`;
    const settings = { words: 50 };
    const report = await published(
      (at) => ({ add: [{ after: at('Wages'), text: line }], news: ['The licence is gone <licence>.'] }),
      {},
      ferries({}, { settings }),
    );
    const { run } = await report.update(ferries(NOTICE, { settings }));
    expect(run.words).toBeLessThanOrEqual(50);
    expect(report.body()).toMatch(/lost its licence[^]*Tarbet.*\n.*Ronay/);
    expect(run.changes.removed).toBeGreaterThan(0);
  });

  it('gives at most 150 words of news, the first that it named', async () => {
    const news = Array.from({ length: 30 }, (_, at) => `The licence is ${'long '.repeat(at)}gone <licence>.`);
    const report = await published(() => ({ news }));
    await report.update(ferries(NOTICE));
    expect(countWords(report.news()!)).toBeLessThanOrEqual(150);
    expect(report.news()).toMatch(/- The licence is gone[^]*Further changes: \d+\.$/);
  });

  it('is not called for a change that matters to nothing', async () => {
    const extract = (message: string) => writingAnswers.extract!(message.replace(/^.*sunshine.*$/gm, ''));
    const report = await published(() => ({}), { extract });
    await report.update(ferries({ gazette: `${FERRY_PAGES.gazette}\n\nExpect sunshine until evening.` }));
    expect(report.asked()).toEqual(['extract']);
    expect(report.body()).toBe(report.before);
    expect(report.news()).toBe('Nothing of substance has changed.');
  });

  it('does not make news of new wording', async () => {
    const report = await published(() => ({}));
    await report.update(ferries(edited('accounts', 'over the year', 'during the year')));
    expect(report.body()).toBe(report.before);
    expect(report.news()).toBe('Nothing of substance has changed.');
  });

  it('loses no news by failing to answer', async () => {
    const report = await published(() => ({}), { revisit: () => 'No.' });
    await report.update(ferries(NOTICE));
    expect(report.body()).toContain('lost its licence');
    expect(report.news()).toContain('lost its licence');
  });
});

describe('a table', () => {
  const withVaila = ferries(edited('traffic', '| Tarbet', '| Vaila | 420,000 | 20 |\n| Tarbet'));
  const rowsOf = (report) => report.sentences().filter(({ text }) => text.includes('\t'));
  const [vaila, tarbet, ronay] = ['Vaila | 420,000 <Vaila>', ...ROUTES.slice(1)];

  it.each<[string, (at) => object]>([
    ['added after the head', (at) => ({ add: [{ after: at('[table]'), text: vaila }] })],
    ['added above the table', (at) => ({ add: [{ after: at('[heading] Routes'), text: vaila }] })],
    [
      'made by moving every row down',
      (at) => ({
        rewrite: [vaila, tarbet].map((text, row) => ({ n: at('Tarbet') + row, text, because: [] })),
        add: [{ after: at('Ronay'), text: ronay }],
      }),
    ],
  ])('takes a first row that is %s, and its other rows stay themselves', async (_, edits) => {
    const report = await published(edits);
    const before = rowsOf(report);
    const { run } = await report.update(withVaila);
    expect(rowsOf(report)).toEqual([expect.objectContaining({ text: expect.stringMatching(/^Vaila\t/) }), ...before]);
    expect(run.changes).toEqual({ added: 1, revised: 0, removed: 0 });
  });
});

it('publishes when a date that the report relies on has passed, and not before or again', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-03-01') });
  onTestFinished(() => void vi.useRealTimers());
  const bundle = ferries(edited('accounts', '£275,000', '£275,000, under a contract that ends on 30 June 2026'));
  const report = await published(
    (at) => ({ rewrite: [{ n: at('Keep Dunmore'), text: 'The hull contract has ended <Hull>.', because: [] }] }),
    {},
    bundle,
  );
  const editions: number[] = [];
  for (const day of ['2026-06-30', '2026-07-01', '2026-12-01']) {
    vi.setSystemTime(day);
    editions.push((await report.update(bundle)).edition);
  }
  expect(editions).toEqual([1, 2, 2]);
  expect(report.asked()).toEqual([]);
  expect(report.body()).toContain('has ended');
});

it('compares a new answer with the old ones, whatever words they share', async () => {
  const report = await reportFolder('model');
  await report.write(ferries());
  await report.update(ferries({ letter: '# Letter\n\nDiesel bills reached £1.1 million.' }));
  const { message } = report.server.calls.find(({ name }) => name === 'compare')!;
  expect(message).toMatch(/Fuel for the Skerry ferries[^]*Diesel bills/);
});
