import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { movedFigures } from '../../../shared/writer/moved-figures.ts';
import { edited, ferries as ferryBundle, FERRY_PAGES, FERRY_TASK } from '../../support/ferry-bundle.ts';
import { ENGINES, reportFolder } from '../../support/report-folder.ts';

const task = `${FERRY_TASK} How many passengers does each route carry?`;
const ferries: typeof ferryBundle = (pages, rest) => ferryBundle(pages, { task, ...rest });
const repairsAt = (cost: string) => edited('accounts', '£275,000', cost);
const reworded = (text: string) => text.replace('Hull repairs by', 'Our worry: repairs by');

async function editedReport(engine: (typeof ENGINES)[number], change: (text: string) => string, bundle = ferries()) {
  const report = await reportFolder(engine);
  await report.write(bundle);
  const published = report.markdown();
  report.edit(change);
  expect(report.markdown()).not.toBe(published);
  const notes = () => Array.from(report.markdown().matchAll(/\(\*\*Factline[:：] ?(.*?)\*\*/g), ([, words]) => words);
  return { ...report, notes };
}

describe.each(ENGINES)('on the %s engine', (engine) => {
  it('a figure in a person’s heading is warned of, from when its source changes until it is put right', async () => {
    const report = await editedReport(engine, (text) => text.replace(/^# .*/, '# Repairs cost £275,000 in 2025'));
    const warningsAt = async (cost: string) => (await report.update(ferries(repairsAt(cost)))).run.warnings;
    expect(await warningsAt('£275,000')).toEqual([]);
    const warning = 'Your heading “Repairs cost £275,000 in 2025” gives £275,000, and its source no longer does.';
    expect(await warningsAt('£340,000')).toEqual([warning]);
    expect(await warningsAt('£355,000')).toEqual([warning]);
    expect(report.read('changes.md')).toContain(warning);

    report.edit((text) => text.replace('# Repairs cost £275,000', '# Repairs cost £355,000'));
    expect(await warningsAt('£355,000')).toEqual([]);
  });

  it('a line is revised, and not dropped, though a person has added their own on the same fact', async () => {
    const report = await editedReport(engine, (text) =>
      text.replace(/Hull repairs by.*(\[\d\]).*\n(?:.+\n)*/, '$&\nWe think £275,000 far too much $1.\n'),
    );
    await report.update(ferries(repairsAt('£340,000')));
    expect(report.body()).toMatch(/Hull repairs by.*£340,000[^]*We think £275,000/);
  });
});

it('“What’s new” names the column of a row’s old figure', async () => {
  const report = await reportFolder('embedded');
  const table = (seats: number) =>
    `# Boats\n\n| Boat | Seats | Price |\n| --- | --- | --- |\n| Tern | ${seats} | £900 |\n| Gull | 75 | £700 |`;
  const bundle = (seats: number) => ({
    task: 'How many seats has each boat?',
    sources: [{ path: 'boats.md', content: table(seats) }],
  });
  await report.write(bundle(120));
  await report.update(bundle(140));
  expect(report.news()).toMatch(/Seats: 140; Price: £900 \[1\] \(was Seats: 120\)/);
});

describe.each(ENGINES)('a figure in a person’s sentence, on the %s engine', (engine) => {
  it('has the current one beside it in every output, until it is put right', async () => {
    const report = await editedReport(engine, reworded);
    const options = { settings: { formats: ['docx' as const] } };
    await report.update(ferries(repairsAt('£340,000')), options);
    const note = 'the source gives £340,000, not £275,000';
    expect(report.markdown()).toMatch(
      new RegExp(`Our worry.*£275,000 (\\[\\d\\]).*\\(\\*\\*Factline: ${note}\\*\\* \\1\\)`),
    );
    const word = unzipSync(readFileSync(join(report.out, 'report.docx')))['word/document.xml']!;
    for (const output of [strFromU8(word), report.read('report.html'), report.read('changes.md')]) {
      expect(output).toContain(note);
    }

    // The note is not taken for their text when they edit something else, or the sentence itself.
    report.edit((text) => text.replace(/^# .*/, '# Mine').replace('Our worry', 'Our fear'));
    await report.update(ferries(repairsAt('£355,000')), options);
    expect(report.notes()).toEqual(['the source gives £355,000, not £275,000']);
    expect(report.sentences().filter(({ text }) => text.includes('Factline'))).toEqual([]);

    report.edit((text) => text.replaceAll('£275,000', '£355,000'));
    expect((await report.update(ferries(repairsAt('£355,000')), options)).run.flagged).toBe(0);
    expect(report.notes()).toEqual([]);
  });

  it('is noted when it was mistyped, though no source has changed', async () => {
    const report = await editedReport(engine, (text) => text.replace('£275,000', '£725,000'));
    expect((await report.update(ferries())).run.flagged).toBe(1);
    expect(report.notes()).toEqual(['the source gives £275,000, not £725,000']);
    expect((await report.update(ferries())).published).toBe(false);

    await report.update(ferries(edited('gazette', '£18.50', '£19.75')));
    expect(report.notes()).toEqual(['the source gives £275,000, not £725,000']);
  });
});

describe('the note', () => {
  it.each<[string, string]>([
    ['rounds', 'about £280,000'],
    ['abbreviates', '£275k'],
    ['adds a figure of their own', '£275,000, against our budget of £200,000'],
  ])('is not given to a person who %s', async (_, typed) => {
    const report = await editedReport('embedded', (text) => text.replace('£275,000', typed));
    expect((await report.update(ferries())).run.flagged).toBe(0);
  });

  it.each(['£340,000', '£340,000, up from £275,000'])(
    'is not given to one who was ahead of it with %s',
    async (typed) => {
      const report = await editedReport('embedded', (text) => text.replace('£275,000', typed));
      expect((await report.update(ferries(repairsAt('£340,000')))).run.flagged).toBe(0);
    },
  );

  it('is given to two figures that have changed places, until they are put back', async () => {
    const [right, wrong] = ['£1.6 million, which covers 48', '48, which covers £1.6 million'];
    const report = await editedReport('embedded', (text) => text.replaceAll(right, wrong));
    const note = expect.stringMatching(/^check whether .* places: 48, £1.6 million; the source says “Crew wages/);
    await report.update(ferries());
    expect(report.notes()).toContainEqual(note);

    report.edit((text) => text.replace(/Crew wages(?=[^.]* 48,)/g, 'Pay'));
    await report.update(ferries(repairsAt('£340,000')));
    expect(report.notes()).toContainEqual(note);

    report.edit((text) => text.replaceAll(wrong, right));
    await report.update(ferries());
    expect(report.notes()).toEqual([]);
  });

  it('is given to two cells of a row that have changed places', async () => {
    const report = await editedReport('embedded', (text) => text.replace('| 198,000 | 9', '| 9 | 198,000'));
    await report.update(ferries(), { settings: { quotes: false } });
    expect(report.notes()).toEqual(['check whether these figures have changed places: 9, 198,000']);
  });

  it('goes when the source comes back to their figure', async () => {
    const report = await editedReport('embedded', reworded);
    await report.update(ferries(repairsAt('£340,000')));
    expect((await report.update(ferries())).run.flagged).toBe(0);
    expect(report.notes()).toEqual([]);
  });

  it('stands in the last cell of a row', async () => {
    const report = await editedReport('embedded', (text) => text.replace('| Ronay |', '| Ronay (north) |'));
    await report.update(ferries(edited('traffic', '198,000', '204,000')));
    expect(report.markdown()).toMatch(
      /^\| Ronay \(north\) \| 198,000 \|[^|]*gives 204,000, not 198,000\*\* \[\d\]\) \|$/m,
    );
  });

  it.each([
    [true, /^the source says “After the storm.*£410,000/],
    [false, /^its current sources do not give £275,000$/],
  ])('quotes a source that was rewritten, if quotes are %s', async (quotes, note) => {
    const report = await editedReport('embedded', reworded);
    const accounts = FERRY_PAGES.accounts.replace(
      /Hull repairs.*/,
      'After the storm, hull repairs by Dunmore Marine came to £410,000 in all.',
    );
    await report.update(ferries({ accounts }), { settings: { quotes } });
    expect(report.notes()).toEqual([expect.stringMatching(note)]);
  });

  it('quotes the new figure under one that was worked out from the old', async () => {
    const report = await editedReport('embedded', (text) => text.replace('£275,000', 'some £750 each day'));
    expect((await report.update(ferries())).run.flagged).toBe(0);
    await report.update(ferries(repairsAt('£340,000')));
    expect(report.notes()).toEqual([expect.stringMatching(/^the source says “Hull repairs.*£340,000/)]);
  });

  it('cites a newer source that has overtaken theirs', async () => {
    const dated = (date: string, cost: string) =>
      `# Ferry costs\n\nPublished: ${date}\n\nHull repairs by Dunmore Marine cost the ferries ${cost}.`;
    const accounts = dated('3 March 2026', '£275,000');
    const report = await editedReport('model', reworded, ferries({ accounts }));
    await report.update(ferries({ accounts, errata: dated('9 June 2026', '£310,000') }));
    const [, number] = /gives £310,000, not £275,000\*\* (\[\d\])/.exec(report.markdown())!;
    expect(report.markdown()).toContain(`${number} errata`);
  });

  it('says so when nothing stands in the figure’s place', async () => {
    const report = await editedReport('embedded', reworded);
    await report.update(ferries({ accounts: FERRY_PAGES.accounts.replace(/Hull repairs.*/, '') }));
    expect(report.notes()).toEqual(['its current sources do not give £275,000']);
  });

  it('is known after a formatter has been over it, and is theirs once they reword it', async () => {
    const report = await editedReport('embedded', reworded);
    const dearer = ferries(repairsAt('£340,000'));
    await report.update(dearer);
    report.edit((text) => text.replace(/\*\*(Factline: the) (source.*?)\*\*/, '__$1\n$2__'));
    await report.update(dearer);
    expect(report.markdown().match(/source gives/g)).toHaveLength(1);

    report.edit((text) => text.replace('the source gives', 'ask Finance about'));
    await report.update(dearer);
    expect(report.markdown()).toContain('ask Finance about');
  });
});

it('sees figures that are swapped while their units stay', () => {
  const sentence = (first: number, second: number) => `Alder takes ${first} days and Birch needs ${second} weeks.`;
  expect(movedFigures(sentence(12, 30), `In short, ${sentence(30, 12)} We agree.`)).toHaveLength(2);
});

it.each([
  ['Alder asks £310 and Birch £295.', 2],
  ['Birch asks £295 and Alder £310.', 2],
  ['In the end Alder wants £310, whereas Birch would take £295.', 2],
  ['Alder asks £310 and Birch £310.', 1],
  ['Birch asks £310 and Alder £295.', 0],
  ['The bids are £295 from Alder and £310 from Birch.', 0],
  ['£310 is what Birch wants, and £295 is Alder’s price.', 0],
  ['Alder asks £295, and Birch £15 more.', 0],
])('of the figures in "Alder asks £295 and Birch £310.", "%s" has moved %i', (typed, count) => {
  expect(movedFigures('Alder asks £295 and Birch £310.', typed)).toHaveLength(count);
});
