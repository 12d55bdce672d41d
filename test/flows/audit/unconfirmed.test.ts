import { expect, it } from 'vitest';
import { audit } from '../../../shared/api/audit.ts';
import { fix } from '../../../shared/api/fix.ts';

// With the embedded engine's own models.

const PAGES = [
  'The lido reopened after its filters were replaced. Repairs to the diving tower will finish on 14 June 2026.',
  'The council granted the lido £437,000. The sauna seats eight bathers.',
  'Lifeguards patrol the deep end from sunrise until dusk throughout the summer season.',
  '| Pool | Length (m) | Swimmers |\n|---|---|---|\n| North | 50 | 310 |\n| South | 25 | 140 |\n| East | 33 | 95 |',
];
const sources = { sources: PAGES.map((content, at) => ({ url: `https://${at}.example/`, content })) };
const reportOf = (body: string) =>
  `${body}\n\n## Sources\n\n${sources.sources.map(({ url }, at) => `[${at + 1}] ${url}`).join('\n')}\n`;

it.each([
  ['The lido reopened after a £437,000 lawsuit over its filters [1].', 'unconfirmed', 'A source has £437,000'],
  ['The lido reopened after a £512,000 lawsuit over its filters [1].', 'inventedFigure', 'does not give £512,000'],
  ['With 70 lockers upstairs and 45 downstairs, the lido reopened with 115 [1].', 'inventedFigure', 'does not give 70'],
  ['A ticket was £6 and is now £10 [1]. So the lido reopened with a price £4 higher [1].', 'unconfirmed', '£10 - £6'],
  ['In summer the deep end is patrolled by lifeguards from sunrise to dusk [2].', 'misattributed', ''],
])(
  'lists "%s" as %s',
  async (body, fault, reason) => {
    const { claims } = await audit({ markdown: reportOf(body) }, { sources });
    expect(claims.at(-1)).toMatchObject({ fault, reason: expect.stringContaining(reason) });
  },
  120_000,
);

it('does not call a figure invented that the task gives', async () => {
  const report = { markdown: reportOf('The lido reopened on a budget of £650,000 [1].') };
  const faultGiven = async (task: string) => (await audit(report, { sources, task, recall: false })).claims[0]!.fault;
  expect(await faultGiven('Was our budget of £650,000 well spent?')).toBe('unconfirmed');
  expect(await faultGiven('Was our budget well spent?')).toBe('inventedFigure');
}, 120_000);

it('lists an unconfirmed claim after the faults, and still fails a gate for it', async () => {
  const [loose, wrong] = ['The lido reopened to please its neighbours [1].', 'The sauna seats 12 bathers [2].'];
  const both = await audit({ markdown: reportOf(`${loose} ${wrong}`) }, { sources });
  expect(both.review.map((at) => both.claims[at]!.fault)).toEqual(['wrongFigure', 'unconfirmed']);
  const alone = await audit({ markdown: reportOf(loose) }, { sources, failOn: 'hallStrict=0' });
  expect(alone.gate?.met).toBe(false);
}, 120_000);

it('corrects a reworded figure, a date and a citation, and leaves what it cannot confirm', async () => {
  const body = (day: number, swimmers: number, mark: number) =>
    reportOf(
      [
        `Work on the diving tower is due to finish on June ${day} [1].`,
        `The South pool has ${swimmers} swimmers [4].`,
        `In summer the deep end is patrolled by lifeguards from sunrise to dusk [${mark}].`,
        'The lido reopened after a £437,000 lawsuit over its filters [1].',
      ].join('\n\n'),
    );
  const { markdown, fixes } = await fix({ markdown: body(19, 410, 2) }, { sources });
  expect(markdown).toBe(body(14, 140, 3));
  expect(fixes.map(({ action }) => action)).toEqual(['correct', 'correct', 'recite', 'flag']);
}, 120_000);

it('does not put a lower bound in the place of a plain figure', async () => {
  const bounded = {
    sources: [{ url: 'https://0.example/', content: 'The storm flooded more than 130 houses in the town.' }],
  };
  const report = 'The storm flooded 431 houses in the town [1].\n\n## Sources\n\n[1] https://0.example/\n';
  const { markdown, fixes } = await fix({ markdown: report }, { sources: bounded });
  expect([markdown, fixes.map(({ action }) => action)]).toEqual([report, ['flag']]);
}, 120_000);
