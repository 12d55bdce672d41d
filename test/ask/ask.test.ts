import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { queryOf, ROW_COUNT } from '../../shared/engines/table-query.ts';
import { ask } from '../../shared/index.ts';
import { askAnswers } from '../../testkit/ask-answers.ts';
import { column, pdf } from '../../testkit/build-pdf.ts';
import type { Answerers } from '../../testkit/stand-in.ts';
import { listedFacts, passEverything } from '../../testkit/writing-answers.ts';
import { edited, ferries, urlOf } from '../support/ferry-bundle.ts';
import { reportFolder } from '../support/report-folder.ts';
import { factline } from '../support/run-cli.ts';

const PETS = '# Rules on board\n\n## On the Ulva crossing\n\nDogs must stay on the car deck.';
const PADDING = Array.from(
  { length: 400 },
  (_, n) => `Buoy ${n} was painted again in the spring, as it is every year, by the harbour's own crew.`,
).join('\n\n');

/** A report by the stand-in, which keeps no fact from the pages that are added, so that only the sources can answer. */
async function asking(answerers: Answerers = {}, pages: Record<string, string> = { rules: PETS }) {
  const report = await reportFolder('model', {
    ...askAnswers,
    extract: (message) => ({
      pages: message
        .split(/^PAGE \d+: .*$/m)
        .slice(1)
        .map((page, at) => ({
          n: at + 1,
          keep: Array.from(page.matchAll(/^(\d+)!? .*Skerry/gm), ([, line]) => [3, 8, 1, Number(line)]),
          restate: [],
        })),
      notices: [],
    }),
    ...answerers,
  });
  await report.write(ferries(pages));
  const model = { model: 'stand-in', judgeModel: 'another', baseUrl: report.server.baseUrl };
  return {
    ...report,
    ask(question: string, options = {}) {
      report.server.calls.length = 0;
      return ask(report.out, question, { ...model, ...options });
    },
    called: () => report.server.calls.map(({ name }) => name),
  };
}

/** A writer whose sentences cite, with `{{words}}`, the passage that holds those words. */
function writing(sentences: string | string[], standby = ''): Answerers {
  const citing = (message: string, sentence: string) =>
    sentence.replace(
      /\{\{([^A-Z{}][^{}]*)\}\}/g,
      (_, words) => `{{CITE:${listedFacts(message).find(({ text }) => text.includes(words))!.id}}}`,
    );
  return {
    answer: (message) => ({
      answers: true,
      sentences: [sentences].flat().map((sentence) => citing(message, sentence)),
      standby: citing(message, standby),
    }),
    judge_claims: passEverything,
  };
}

describe('with a model', () => {
  test('answers from what the report left out, with the quote in its setting, and writes nothing', async () => {
    const report = await asking();
    expect(report.read('graph.json')).not.toContain('Dogs');
    const files = readdirSync(report.out, { recursive: true });

    expect(await report.ask('Where must dogs stay?')).toMatchObject({
      status: 'answered',
      answer: 'Reportedly: Dogs must stay on the car deck [1].',
      citations: [
        {
          source: urlOf('rules'),
          quote: 'Dogs must stay on the car deck.',
          setting: ['Rules on board', 'On the Ulva crossing'],
        },
      ],
    });
    expect(report.called()).toEqual(['answer', 'judge_claims']);
    expect(readdirSync(report.out, { recursive: true })).toEqual(files);
  });

  test("in long sources, finds a passage by the model's phrases, in three calls", async () => {
    const plan_search = () => ({ phrases: ['dogs'], queries: [] });
    const report = await asking(
      { plan_search, ...writing('Only on the car deck {{ must stay}}.') },
      { buoys: PADDING, rules: PETS },
    );
    expect((await report.ask('Darf mein Hund mit?')).citations).toMatchObject([{ source: urlOf('rules') }]);
    expect(report.called()).toEqual(['plan_search', 'answer', 'judge_claims']);
    expect(report.server.calls[1]!.message).not.toContain('Buoy 200 ');
  });

  test('has code count the rows of a table', async () => {
    const rows = Array.from({ length: 90 }, (_, n) => `| Trip ${n} | ${n % 3 ? 'Ronay' : 'Ulva'} | ${100 + n} |`);
    const where = [{ column: 'Port', is: 'in' as const, values: ['Ulva'], other: '' }];
    const report = await asking(
      {
        query_tables: () => ({ tables: [{ n: 1, queries: [] }] }),
        plan_search: () => ({ phrases: [], queries: [{ table: 1, ...queryOf({ where, figures: [ROW_COUNT] }) }] }),
        answer: () => ({ answers: true, sentences: ['30 trips went to Ulva {{CITE:f1}}.'], standby: '' }),
        judge_claims: passEverything,
      },
      { log: ['| Trip | Port | Cars |', '| --- | --- | --- |', ...rows].join('\n') },
    );
    expect(await report.ask('How many trips went to Ulva?')).toMatchObject({
      status: 'answered',
      citations: [{ quote: '| Trip 0 | Ulva | 100 |', row: expect.stringMatching(/: 30$/) }],
    });
  });

  test.each([
    ['declines', {}],
    ['only says what is missing', writing('The sources name no captain {{GAP}}.')],
  ])('says that the sources do not say, with no citation, if the model %s', async (_, answerers) => {
    const report = await asking(answerers);
    expect(await report.ask('Who is the captain?')).toMatchObject({ answer: 'The sources do not say.', citations: [] });
  });

  test('does not speak for the passages that its search left unread', async () => {
    const report = await asking({ plan_search: () => ({ phrases: [], queries: [] }) }, { buoys: PADDING });
    expect(await report.ask('Who is the captain?')).toMatchObject({
      status: 'not-stated',
      answer: 'The sources do not say, in the passages that a search found.',
    });
  });

  test.each([
    ['a wrong figure', writing('Fuel cost £950,000 {{910,000}}.', 'It cost £950,000 {{910,000}}.')],
    ['a link', writing('Fuel cost £910,000, says https://elsewhere.example {{910,000}}.')],
    ['no citation', writing('Fuel cost £910,000.')],
    [
      'what the judge turns down',
      {
        ...writing('Fuel was cheap {{910,000}}.'),
        judge_claims: (message: string) =>
          message.includes('cheap')
            ? {
                sums: [],
                supported: [],
                faults: [{ n: 1, problem: 'No.', verdict: 'unsupported', confidence: 5, passages: [] }],
              }
            : passEverything(message),
      },
    ],
  ])('gives passages in place of an answer with %s', async (_, answerers) => {
    const result = await (await asking(answerers)).ask('What did fuel cost?');
    expect(result).toMatchObject({ status: 'passages', leftOut: 1 });
    expect(result.citations[0]!.quote).toContain('£910,000');
    expect(result.answer).not.toMatch(/950,000|elsewhere|cheap/);
  });

  test.each([
    ['Fuel cost £17,000 a week {{910,000}}.', 'It cost £910,000 [1].'],
    ['Fuel cost £910,000 {{910,000}}.', 'Fuel cost £910,000 [1].'],
  ])('uses the standby only if the first sentence fails, with no further call: %s', async (first, answer) => {
    const report = await asking(writing(first, 'It cost £910,000 {{910,000}}.'));
    expect(await report.ask('What did fuel cost?')).toMatchObject({ status: 'answered', answer, leftOut: 0 });
    expect(report.called()).toEqual(['answer', 'judge_claims']);
  });

  test('puts the quote in place of a later sentence that fails, and marks its own view', async () => {
    const sentences = [
      'Fuel cost £910,000 {{910,000}}.',
      'A ticket costs £90 {{ ticket}}.',
      '{{OWN}} Watch fuel {{910,000}}.',
    ];
    const { answer, status } = await (await asking(writing(sentences))).ask('What are the costs?');
    expect(status).toBe('answered');
    expect(answer.split('\n')).toEqual([
      'Fuel cost £910,000 [1].',
      expect.stringMatching(/costs a passenger £18.50.* \[2\]$/),
      "Factline's own view: Watch fuel [1].",
    ]);
  });

  test('does not give one side of a conflict that the edition found', async () => {
    const report = await asking(
      writing('They carried 612,000 passengers in 2025 {{612,000}}.'),
      edited('gazette', '612,000', '590,000'),
    );
    const { status, citations } = await report.ask('How many passengers were carried?');
    expect(status).toBe('passages');
    expect(citations.slice(0, 2).map(({ quote }) => /\d+,000/.exec(quote)![0])).toEqual(['612,000', '590,000']);
  });

  test("an earlier edition answers from that edition's sources", async () => {
    const report = await asking();
    await report.update(ferries({ rules: PETS.replace('car deck', 'sun deck'), ...edited('accounts', '4.2', '4.4') }));
    expect((await report.ask('Where must dogs stay?')).answer).toContain('sun deck');
    expect((await report.ask('Where must dogs stay?', { edition: 1 })).answer).toContain('car deck');
  });
});

test('with no model, gives the best passages, by meaning as well as by words', async () => {
  const report = await reportFolder('embedded');
  // A title that reads as a marker must stay text.
  await report.write({
    ...ferries(),
    sources: [
      ...ferries().sources,
      { title: 'Rules {{CITE:f99}}', content: 'A dog travels for £3.50, and must stay on the car deck.' },
    ],
  });
  expect((await ask(report.out, 'Are pets allowed?')).citations[0]!.quote).toMatch(/^A dog travels/);
  expect(await ask(report.out, '船长是谁？')).toMatchObject({ status: 'passages', citations: [] });

  const { stdout } = await factline('ask', report.out, 'How many crossings a day go to Ronay?');
  expect(stdout).toMatch(
    /^These passages come closest.*\n\n\[1\] https:\/\/traffic.*\n {4}Ferry route: Ronay; .*Crossings a day: 9\n/,
  );
});

test('with no model, ranks a table, and names the page of each quote', async () => {
  const report = await reportFolder('embedded');
  const bundle = join(report.root, 'bundle');
  const boats = Array.from({ length: 60 }, (_, at) => `Boat ${at},${at === 37 ? 212 : 20 + at}`);
  mkdirSync(bundle);
  writeFileSync(join(bundle, 'task.md'), 'What is known of the harbour?');
  writeFileSync(join(bundle, 'boats.csv'), ['Boat,Length', ...boats].join('\n'));
  const pages = ['The harbour opens at dawn.', 'A dog must stay on the car deck.'];
  writeFileSync(join(bundle, 'rules.pdf'), pdf(pages.map((line) => column([line], 72, 700))));
  await report.write(bundle);

  expect((await ask(report.out, 'Which boat has the highest length?')).citations[0]).toMatchObject({
    row: expect.stringMatching(/Boat 37; Length: 212$/),
    setting: ['Highest 5 of 60 rows by Length'],
  });
  expect((await factline('ask', report.out, 'Where must a dog stay?')).stdout).toContain(
    '[1] rules.pdf, p. 1 to p. 2\n',
  );
});

test('with no model, totals a part of a table that has a row named "Total"', async () => {
  const report = await reportFolder('embedded');
  const rows = [
    'North|Tern|1310',
    'North|Gull|794',
    'North|Skua|57',
    'South|Auk|3401',
    'South|Shag|1423',
    'South|Eider|390',
  ];
  const content = ['Port|Boat|Cost', '-|-|-', ...rows, ' |Total|7375'].map((row) => `|${row}|`).join('\n');
  await report.write({ task: 'What does each boat cost?', sources: [{ path: 'boats.md', content }] });
  expect((await ask(report.out, 'What is the total cost at South?')).citations[0]!.row).toMatch(/Sum of Cost: 5,214$/);
});

test('with no model, finds a German passage by a part of a word, or by meaning alone', async () => {
  const report = await reportFolder('embedded');
  const texts = [
    'Die Fähre nach Ronay fährt im Sommer jede Stunde, und im Winter nur am Morgen.',
    'Ein Hund muss während der Überfahrt auf dem Wagendeck bleiben.',
    'Der Jahresfahrschein ist nicht übertragbar, und er gilt auch für die Nachtlinie.',
  ];
  const sources = texts.map((content, at) => ({ title: `Blatt ${at + 1}`, content }));
  await report.write({ task: 'Was gilt auf der Fähre, und wann fährt sie?', sources });
  const first = async (question: string) => (await ask(report.out, question)).citations[0]!.quote;
  expect(await first('Wer darf den Fahrschein mit mir teilen?')).toBe(texts[2]);
  expect(await first('Where do pets travel?')).toBe(texts[1]);
});

test('refuses an empty question, a very long one, and a folder with no report', async () => {
  await expect(ask('.', ' ')).rejects.toThrow('The question is empty.');
  await expect(ask('.', 'Why? '.repeat(500))).rejects.toThrow('2000 characters');
  await expect(ask('docs', 'Why?')).rejects.toThrow('No report is published in docs');
});
