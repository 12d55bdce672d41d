import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ask, listEditions, readEdition } from '../../shared/index.ts';
import { askAnswers } from '../../testkit/ask-answers.ts';
import { reportFolder } from '../support/report-folder.ts';

// What release 0.2.0 stores: a bundle read whole, a table's query, a transcript's times, and a second edition with a
// note on a hand edit. Never regenerate these files.
const FIXTURES = join(import.meta.dirname, 'fixtures/format-2');
const NOTE = 'check whether these figures have changed places: 6, 14';

async function storedReport() {
  const report = await reportFolder('model', askAnswers);
  cpSync(join(FIXTURES, 'report'), report.out, { recursive: true });
  const bundle = join(report.root, 'bundle');
  cpSync(join(FIXTURES, 'bundle'), bundle, { recursive: true });
  return { ...report, bundle };
}

it('opens every file of every edition, and finds nothing to do for the same bundle', async () => {
  const report = await storedReport();
  const editions = await listEditions(report.out);
  expect(editions.map(({ files }) => files.length)).toEqual([4, 5]);
  for (const { edition, files } of editions) {
    for (const file of files) expect((await readEdition(report.out, { edition, file })).length).toBeGreaterThan(100);
  }
  expect(await report.update(report.bundle)).toMatchObject({ published: false, edition: 2, run: { calls: 0 } });
});

it('runs its stored query again, and keeps the hand edit with its note', async () => {
  const report = await storedReport();
  const routes = join(report.bundle, 'routes.csv');
  writeFileSync(routes, readFileSync(routes, 'utf8').replace('9400', '10400'));
  expect(await report.update(report.bundle)).toMatchObject({ published: true, edition: 3 });
  expect(report.server.calls.map(({ name }) => name)).not.toContain('query_tables');
  expect(report.body()).toContain('702,000 passengers');
  expect(report.body()).toMatch(new RegExp(`6 fitters and 14 painters.*${NOTE}`));
  await report.expectSound(report.bundle);
});

it('knows that its sources have lines which are not yet facts', async () => {
  const report = await storedReport();
  expect(report.fact('Birch')).toBeUndefined();
  rmSync(join(report.bundle, 'alder.md'));
  await report.update(report.bundle);
  expect(report.fact('Birch').text).toContain('£310,000');
});

it('answers from its stored sources, with the time of the quote', async () => {
  const { out, server } = await storedReport();
  const { citations } = await ask(out, 'When is the dry dock closed?', { model: 'stand-in', baseUrl: server.baseUrl });
  expect(citations[0]).toMatchObject({ source: 'meeting.vtt', part: '00:12:05' });
});
