import { describe, expect, it } from 'vitest';
import { estimate } from '../../../shared/index.ts';
import type { Answerers } from '../../../testkit/stand-in.ts';
import { passEverything } from '../../../testkit/writing-answers.ts';
import { edited, ferries, FERRY_PAGES, urlOf } from '../../support/ferry-bundle.ts';
import { reportFolder } from '../../support/report-folder.ts';

const NOTHING_ELSE = {
  notes: '',
  title: 'The Skerry ferries',
  open: [],
  unused: [],
  same: [],
  conflicts: [],
  notices: [],
};

type LineFinder = (words: string, nth?: number) => number;

/** An editor that writes one section from the numbered lines, which `line` finds by their words. */
function editorWriting(script: (line: LineFinder) => { lines: string[] } & object, answerers: Answerers = {}) {
  const read_and_write = (message: string) => {
    const line: LineFinder = (words, nth = 0) =>
      parseInt(message.split('\n').filter((text) => /^\d+ /.test(text) && text.includes(words))[nth]!);
    const { lines, ...rest } = script(line);
    return {
      ...NOTHING_ELSE,
      summary: [{ kind: 'paragraph', lines: [`Running them took £4.2 million {{${line('£4.2 million')}}}.`] }],
      sections: [{ title: 'Findings', blocks: [{ kind: 'paragraph', lines }] }],
      ...rest,
    };
  };
  const revise = () => ({ rewrite: [], add: [] });
  return reportFolder('model', { read_and_write, judge_claims: passEverything, revise, ...answerers });
}

const namesOf = (report) => report.server.calls.map(({ name }) => name);
const fuel = (line: LineFinder) => `Fuel took £910,000 {{${line('Fuel')}}}.`;

describe('a bundle that fits in one call', () => {
  it('is read once, and its facts are the lines that the editor points at', async () => {
    const report = await editorWriting((line) => ({ lines: [fuel(line)], unused: [line('Crew wages'), 999] }));
    await report.write(ferries());
    expect(namesOf(report)).toEqual(['outline', 'read_and_write', 'judge_claims', 'judge_claims']);
    expect(report.body()).toContain('Fuel took £910,000 [1].');
    expect(report.graph().facts.map(({ id, text, relevance }) => [id, text.slice(0, 10), relevance])).toEqual([
      ['f1', 'The Skerry', 'High'],
      ['f2', 'Fuel for t', 'High'],
      ['f3', 'Crew wages', 'Related'],
    ]);
    await report.expectSound(ferries());
  });

  it('has each source that makes a point behind its fact', async () => {
    const report = await editorWriting((line) => ({
      lines: [`They carried 612,000 people {{${line('612,000', 1)}}}.`],
      same: [[line('612,000'), line('612,000', 1)]],
    }));
    await report.write(ferries());
    expect(report.sourcesOf('612,000').sort()).toEqual([urlOf('gazette'), urlOf('traffic')]);
    await report.expectSound(ferries());
  });

  it('keeps two cited lines apart, whatever the editor calls the same', async () => {
    const report = await editorWriting((line) => ({
      lines: [`No one crosses by night {{${line('night crossing')}}}.`, `Ronay has a ramp {{${line('ramp')}}}.`],
      same: [[line('ramp'), line('night crossing')]],
    }));
    await report.write(ferries());
    expect(report.sourcesOf('night crossing')).toEqual([urlOf('traffic')]);
  });

  it('cannot give one side of a conflict that the editor found', async () => {
    const report = await editorWriting((line) => ({
      lines: [`They carried 612,000 people {{${line('612,000')}}}.`],
      conflicts: [[line('612,000'), line('655,000')]],
    }));
    await report.write(ferries(edited('gazette', '612,000', '655,000')));
    expect(report.body()).toMatch(/Sources differ: (.*612,000.*655,000|.*655,000.*612,000)/);
  });

  it.each([
    ['a line that does not exist', () => 'Diesel is free {{999}}.'],
    ['a figure that its line lacks', (line: LineFinder) => `Diesel took £990,000 {{${line('Fuel')}}}.`],
  ])('cannot publish a sentence with %s', async (_, lie) => {
    const report = await editorWriting((line) => ({ lines: [fuel(line), lie(line)] }));
    await report.write(ferries());
    expect(report.body()).not.toContain('Diesel');
  });

  it('may tell a superseded document as history, which the judge is told and an update keeps', async () => {
    const old = '# Old fares\n\nThis page is superseded.\n\nA day pass cost £6 under the old tariff.';
    const report = await editorWriting((line) => ({
      lines: [fuel(line), `A day pass once cost £6 {{${line('day pass')}}}.`],
      notices: [line('is superseded')],
    }));
    const { run } = await report.write(ferries({ old }));
    expect(run.warnings.join()).toMatch(/old\.example.*superseded/);
    expect(report.server.calls.map(({ message }) => message).join()).toMatch(/\(superseded source\).*day pass/);
    await report.update(ferries({ old, ...edited('accounts', '£910,000', '£930,000') }));
    expect(report.body()).toContain('A day pass once cost £6');
    expect(report.body()).toContain('Fuel took £930,000');
  });

  it('is searched, line by line, for what the editor calls unstated', async () => {
    const report = await editorWriting((line) => ({
      lines: [fuel(line), 'The sources give no price for a return ticket {{GAP}}.'],
    }));
    await report.write(ferries());
    const judged = report.server.calls.find(({ name }) => name === 'judge_claims')!.message;
    expect(judged).toMatch(/^Gap \d+: The sources give no price[^]*costs a passenger £18\.50/m);
  });

  it.each([
    ['names', 'The sources do not count the passengers {{GAP:2}}.', false],
    ['does not name', 'The sources do not give the weather {{GAP}}.', true],
    ['named in a sentence that failed', 'The sources do not count all 77,000 passengers {{GAP:2}}.', true],
  ])('lists an open question that the text %s only if need be', async (_, gap, isListed) => {
    const open = [{ question: 2, is: 'unanswered', missing: '' }];
    const report = await editorWriting((line) => ({ lines: [fuel(line), gap], open }));
    await report.write(ferries());
    expect(report.body().includes('## Gaps')).toBe(isListed);
    expect(JSON.parse(report.read('graph.json')).gaps).toMatchObject([{ coverage: 'unanswered' }]);
  });

  it('has its facts picked first by a model that cannot write from it whole', async () => {
    const report = await reportFolder('model');
    await report.write(ferries());
    expect(namesOf(report).slice(0, 4)).toEqual(['outline', 'read_and_write', 'extract', 'compare']);
    expect(report.body()).toContain('£910,000');
  });
});

describe('a line that the editor passed over', () => {
  const bids = {
    alder: '# Alder\n\nAlder would refit the Skerry ferries for £295,000.',
    birch: '# Birch\n\nBirch would refit the Skerry ferries for £310,000.',
  };
  const dearer = { ...bids, alder: bids.alder.replace('£295,000', '£345,000') };
  const messagesTo = (report, prompt: string) =>
    report.server.calls.flatMap(({ name, message }) => (name === prompt ? message : [])).join();

  async function written() {
    const report = await editorWriting((line) => ({ lines: [`Alder bids £295,000 {{${line('£295,000')}}}.`] }));
    await report.write(ferries(bids));
    expect(report.fact('Birch')).toBeUndefined();
    return report;
  }

  it.each([
    ['is removed', { alder: null }],
    ['is overtaken', { letter: '# Letter\n\nAlder does not stand by its offer.' }],
  ])('is read, once, when what it lost to %s, and is not news', async (_, pages) => {
    const report = await written();
    await report.update(ferries({ ...bids, ...pages }));
    expect(messagesTo(report, 'revisit')).toMatch(/^f\d+: Birch would refit/m);
    expect(report.news()).not.toContain('Birch');
    await report.expectSound(ferries({ ...bids, ...pages }));

    await report.update(ferries({ ...bids, ...pages, notice: '# Notice\n\nThe pier closes for 3 days.' }));
    expect(messagesTo(report, 'extract').match(/^PAGE /gm)).toHaveLength(1);
  });

  it('is shown beside a like figure that has changed, with no call to read it', async () => {
    const report = await written();
    await report.update(ferries(dearer));
    expect(namesOf(report)).not.toContain('extract');
    expect(messagesTo(report, 'revisit')).toMatch(/^f\d+: Birch would refit/m);

    await report.update(ferries({ ...dearer, alder: null }));
    expect(report.fact('wheelchairs')).toBeDefined();
  });

  it('counts in the estimate of an update that may read it', async () => {
    const report = await written();
    const options = { out: report.out, model: 'stand-in', baseUrl: report.server.baseUrl };
    const callsToRead = async (pages) => (await estimate(ferries(pages), options)).roles[0]!.calls;
    expect([await callsToRead(bids), await callsToRead({ birch: bids.birch })]).toEqual([0, 1]);
  });

  it('stays unread while nothing of substance changes', async () => {
    const report = await written();
    await report.update(ferries({ ...bids, notice: '# Notice\n\nThe waiting room has been painted blue.' }));
    expect(messagesTo(report, 'extract')).not.toContain('Birch');
  });
});

it('a model that is named for extraction does the reading', async () => {
  const report = await reportFolder('model');
  await report.write(ferries(), { extractModel: 'small' });
  expect(namesOf(report)).toContain('extract');
  expect(namesOf(report)).not.toContain('read_and_write');
});

it('a larger bundle is not sent whole', async () => {
  const log = Array.from(
    { length: 1000 },
    (_, day) => `Log entry ${day} reads: ${'calm sea again, '.repeat(20)}all well.`,
  );
  const report = await reportFolder('model', {
    extract: (message: string) => ({
      pages: message.match(/^PAGE /gm)!.map((_, at) => ({ n: at + 1, keep: [], restate: [] })),
      notices: [],
    }),
  });
  await report.write(ferries({ gazette: [FERRY_PAGES.gazette, ...log].join('\n\n') }));
  expect(namesOf(report)).toContain('extract');
  expect(namesOf(report)).not.toContain('read_and_write');
});

it('a heading that its first sentences do not bear out is judged against the rest', async () => {
  const judge_claims = (message: string) => {
    const passed = passEverything(message);
    const n = Number(/^Label (\d+): Findings/m.exec(message)?.[1]);
    if (!n || message.includes('Repairs took')) return passed;
    const faults = [{ n, problem: '', verdict: 'partial', confidence: 3, passages: [] }];
    return { ...passed, faults, supported: passed.supported.filter(([claim]) => claim !== n) };
  };
  const lines = (line: LineFinder) => [
    fuel(line),
    `Wages took £1.6 million {{${line('wages')}}}.`,
    `Repairs took £275,000 {{${line('repairs')}}}.`,
  ];
  const report = await editorWriting((line) => ({ lines: lines(line) }), { judge_claims });
  await report.write(ferries());
  expect(report.body()).toContain('## Findings\n');
  expect(namesOf(report).filter((name) => name === 'judge_claims')).toHaveLength(3);
});
