import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, it } from 'vitest';
import { addressOf } from '../../../shared/audit/link-references.ts';
import { deleteReport, listSources, type AuditOutcome } from '../../../shared/index.ts';
import { scratchFolder } from '../../../testkit/scratch-folder.ts';
import { answer, htmlPage, startSite } from '../../../testkit/site.ts';
import { serve } from './fixture.ts';

const PIER = 'Rebuilding the north pier cost 4.2 million euros.';
const FERRY = 'The island ferry makes 9 crossings on every weekday.';
const site = await startSite();
afterAll(site.close);
beforeEach(() => {
  site.requests.length = 0;
  Object.assign(site.routes, {
    '/pier': htmlPage('Pier', `<p>${PIER}</p>`),
    '/old': answer(301, { location: '/ferry' }),
    '/ferry': htmlPage('Ferry', `<p>${FERRY}</p>`),
    '/walled': answer(403),
    '/soft': htmlPage('Page not found', '<p>Try our search.</p>'),
    '/huge': answer(200, { 'content-length': '999000000' }),
  });
});

const CLAIMS = [
  ['/pier', PIER],
  ['/old', FERRY],
  ['/lost', 'The lighthouse was painted red in 1998.'],
  ['/walled', 'Mooring fees doubled over 12 years.'],
  ['/soft', 'Seals number 340 in the bay.'],
  ['/huge', 'Dredging removed 800 tonnes of silt.'],
  ['/pier', 'Rebuilding the north pier cost 7.5 million euros.'],
  ['/lost', PIER],
];
const REPORT = CLAIMS.map(([path, claim]) => `${claim} ([source](${site.url(path!)}))`).join('\n\n');
const allowHosts = [site.host];
const findings = ({ claims, references, metrics }: AuditOutcome) => ({ claims, references, metrics });

it('audits a report from its links, and counts missing pages apart from hallucination', async () => {
  const { run } = await serve();
  const { references, claims, metrics } = await run(REPORT, { sources: undefined, allowHosts });
  expect(references.map(({ status }) => status)).toEqual(['ok', 'moved', 'dead', 'blocked', 'dead', 'refused']);
  expect(claims.map(({ verdict }) => verdict).join(' ')).toBe(
    'supported supported unverifiable unverifiable unverifiable unverifiable unsupported unverifiable',
  );
  expect(claims.at(-1)!.reason).toBe('The link that it cites is dead: HTTP 404. Another source supports it.');
  expect(metrics).toMatchObject({ hall: { count: 1, of: 8 }, unverifiable: { count: 5, of: 8 } });
});

it('cannot tell where a short page may be a paywall or an error page, in words that it does not know', async () => {
  const teaser = `<p>${PIER} The council has the figures.</p>`;
  const rows: [body: string, claim: string, verdict: string][] = [
    [
      `${teaser}<p>Friends of the Gazette see it all. <a href="/abo">Join us</a></p>`,
      'Quay dues fund 12 tugs.',
      'unverifiable',
    ],
    [`${teaser}<div class="story-gate"></div>`, 'Quay dues fund 13 cranes.', 'unverifiable'],
    [`${teaser}<div class="story-gate"></div>`, PIER, 'supported'],
    ['<p>Well, this is awkward. Our gulls have flown off with it.</p>', 'Quay dues fund 14 pilots.', 'unverifiable'],
    ['<p>Quay dues are paid at the office, from 9 to 5.</p>', 'Quay dues fund 15 buoys.', 'unsupported'],
    [`<p>${FERRY}</p>`, FERRY, 'supported'],
    [`<p>${FERRY}</p>`, 'Quay dues fund 16 beacons.', 'unsupported'],
  ];
  const pathOf = (body: string) => `/story-${rows.findIndex((row) => row[0] === body)}`;
  for (const [body] of rows) site.routes[pathOf(body)] = htmlPage(`Gazette${pathOf(body)}`, body);
  const report = rows.map(([body, claim]) => `${claim} ([source](${site.url(pathOf(body))}))`).join('\n\n');
  const { claims, references } = await (await serve()).run(report, { sources: undefined, allowHosts });
  expect(claims.map(({ verdict }) => verdict)).toEqual(rows.map((row) => row[2]));
  expect(claims[3]!.reason).toMatch(/may not be the one cited.*nothing of the subject/);
  expect(references[0]).toMatchObject({ status: 'ok', doubt: 'it is short, and shows signs of a paywall' });
});

it('does not let dead links pass a limit on hallucination unless they have their own', async () => {
  const { run } = await serve();
  const met = async (failOn: string) => (await run(REPORT, { sources: undefined, allowHosts, failOn })).gate!.met;
  expect([await met('hall=20'), await met('hall=20,unverifiable=70'), await met('unverifiable=50')]).toEqual([
    false,
    true,
    false,
  ]);
});

it('keeps a bundle with which the audit comes out the same offline, and deletes it with the audit', async () => {
  const [{ run }, out] = [await serve(), join(scratchFolder(), 'audit')];
  const first = await run(REPORT, { sources: undefined, allowHosts, out });
  expect(readFileSync(join(out, 'audit.html'), 'utf8')).toContain('Blocked · HTTP 403');
  site.requests.length = 0;
  for (const options of [{ sources: undefined, out }, { sources: join(out, 'sources') }]) {
    expect(findings(await run(REPORT, { ...options, allowHosts, offline: true }))).toEqual(findings(first));
  }
  expect(site.requests).toEqual([]);

  site.routes['/pier'] = answer(410);
  const later = await run(REPORT, { sources: undefined, allowHosts, out });
  expect([later.references[0], later.claims[0]]).toMatchObject([
    { status: 'dead', copy: 'earlier' },
    { verdict: 'supported' },
  ]);
  await deleteReport(out);
  expect(existsSync(out)).toBe(false);
});

it('sends nothing to a private host that is not allowed, or when it was not asked to fetch', async () => {
  const { run } = await serve();
  const { references, metrics } = await run(`${REPORT}\n\n## Tides\n\nThe tide rises 4 metres.`, {
    sources: undefined,
  });
  expect(metrics).toMatchObject({ hall: { count: 0 }, unverifiable: { count: 9 } });
  expect(new Set(references.map(({ status }) => status))).toEqual(new Set(['refused']));
  await run(REPORT, { allowHosts });
  expect(site.requests).toEqual([]);
});

it('with fetch, asks only for the cited pages that the bundle lacks', async () => {
  const { run } = await serve();
  const sources = { sources: [{ url: site.url('/pier'), content: PIER }] };
  expect((await run(REPORT, { sources, fetch: true, allowHosts })).claims[1]!.verdict).toBe('supported');
  expect(site.paths()).not.toContain('/pier');
});

it('publishes no password or signature that the report holds', async () => {
  const [{ run }, out] = [await serve(), scratchFolder()];
  const signed = `http://ann:t0ps3cret@${site.host}/pier?page=2&sig=t0ps3cret`;
  const report = `${PIER} ([source](${signed}))\n\n${FERRY} (Source: ${site.url('/ferry?token=t0ps3cret')}).`;
  const { claims, files, report: copy } = await run(report, { sources: undefined, allowHosts, out });
  expect(claims.map(({ verdict }) => verdict)).toEqual(['supported', 'supported']);
  expect(copy.markdown.indexOf(FERRY)).toBe(report.indexOf(FERRY));
  for (const path of Object.values(files)) expect(readFileSync(path, 'utf8')).not.toContain('t0ps3cret');
});

it('refuses a report with no links and no bundle', async () => {
  await expect((await serve()).run(PIER, { sources: undefined })).rejects.toThrow(/links to no page/);
});

it('says so when there are more pages than the limit', async () => {
  const urls = Array.from({ length: 1001 }, (_, index) => site.url(`/${index}`));
  const { sources } = await listSources({ settings: { urls }, sources: [] });
  expect(sources.filter(({ reason }) => reason?.includes('limit of 1000 pages'))).toMatchObject([
    { location: urls[1000] },
  ]);
});

it('finds the address of an entry that gives only a DOI or an arXiv number', () => {
  const titles = ['Holt (2020). Piers. doi:10.1000/ab.12.', 'Holt. Piers. arXiv:2401.00001v2', 'Holt. Piers.'];
  expect(titles.map((title) => addressOf({ numbers: [1], url: null, title }))).toEqual([
    'https://doi.org/10.1000/ab.12',
    'https://arxiv.org/abs/2401.00001v2',
    undefined,
  ]);
});
