import { expect, it } from 'vitest';
import { listedClaims } from '../../../testkit/audit-answers.ts';
import { reportOf, serve, SOURCES } from './fixture.ts';

const SOUND = 'The north pier cost 4.2 million euros to rebuild [1].';
const GATE = { recall: false, failOn: 'hall=0,hallStrict=0,mis=0' };

it('lists advice apart, in no rate, and drops a line that only names a topic', async () => {
  const { run } = await serve();
  const audit = await run(reportOf(SOUND, '## What to do about it', 'The council should seek a second tender.'), GATE);
  expect(audit.claims.map(({ kind, fault }) => [kind, fault])).toEqual([
    ['finding', undefined],
    ['assessment', undefined],
  ]);
  expect(audit.counts.claims).toMatchObject({ supported: 1, assessment: 1 });
  expect([audit.metrics.hallStrict, audit.metrics.unc.of, audit.gate!.met]).toEqual([{ count: 0, of: 1 }, 0, true]);
});

it.each([
  ['a heading', '## 2. Mooring fees rose 35% in a year', 'Mooring fees rose 35% in a year'],
  ['a caption', 'Table 3: Mooring fees doubled in a year.', 'Mooring fees doubled in a year.'],
  ['a lead-in', 'Mooring fees rose 35% [1]:', 'Mooring fees rose 35%:'],
  ['a fact inside advice', 'Since mooring fees rose 35%, owners should leave.', /^Since/],
  ['a mark that leads nowhere', SOUND.replace('[1]', '[1][12]'), /^The north/],
])('fails the gate for %s', async (_, line, text) => {
  const { gate, claims, review } = await (await serve()).run(reportOf(SOUND, line), GATE);
  expect([gate!.met, review]).toEqual([false, [1]]);
  expect(claims[1]!.text).toMatch(text);
});

it.each([
  ['[2]', 'misattributed'],
  ['[1]', undefined],
])('holds a sum inside an opinion to its citation: %s', async (mark, fault) => {
  const opinion = `Rebuilding the north pier should not have cost 4.2 million euros ${mark}.`;
  const { claims, gate } = await (await serve()).run(reportOf(SOUND, opinion), GATE);
  expect([claims[1]!.fault, gate!.met]).toEqual([fault, !fault]);
});

it('checks a cited sentence or a sum of money, though the model says that it asserts nothing', async () => {
  const { run } = await serve({ sort_lines: () => ({ own: [], gaps: [], none: [1, 2, 3] }) });
  const lines = ['A hotel of great size is to open beside the lighthouse [1].', 'It cost €9m.', 'See the next page.'];
  expect((await run(reportOf(...lines), GATE)).review).toHaveLength(2);
});

it('leads the review with a wrong figure, and says where it stands and what the source has', async () => {
  const markdown = reportOf(
    'A luxury hotel will open beside the lighthouse [2].',
    'On every weekday the island ferry makes 9 crossings [1].',
    'Dredging the outer channel took 340 barges [1].',
    'The north pier cost **7.5 million euros** to rebuild [1].',
  );
  const { claims, review } = await (await serve()).run(markdown, GATE);
  expect(review.map((at) => claims[at]!.fault)).toEqual([
    'wrongFigure',
    'inventedFigure',
    'misattributed',
    'unsupported',
  ]);
  const { figures, marks, evidence } = claims[3]!;
  const [{ at, rival }] = figures;
  expect([at, marks[0]].map(({ start, end }) => markdown.slice(start, end))).toEqual(['7.5 million euros', '[1]']);
  expect(rival).toEqual({ text: '4.2 million euros', evidence: 0 });
  expect(evidence[0]!.quote).toContain(rival!.text);
  expect(claims[0]!.evidence).toEqual([]);
});

it('offers no rival that the quoted passage lacks', async () => {
  const { run } = await serve({
    judge_claims: (message) => ({
      sums: [],
      supported: [],
      faults: listedClaims(message).map(({ n, passages }) => {
        const problem = 'It was 6.1 million euros, not 7.5 million euros.';
        return { n, problem, verdict: 'contradicted', confidence: 5, passages: [passages[0]!.n] };
      }),
    }),
  });
  const { claims } = await run(reportOf('The north pier cost 7.5 million euros [1].'), GATE);
  expect(claims[0]!.figures.map(({ text, rival }) => [text, rival])).toEqual([['7.5 million euros', undefined]]);
});

it("holds a source's own advice to its citation", async () => {
  const advice = 'Visitors should book a berth well before the regatta';
  const sources = [SOURCES[0]!, { ...SOURCES[1]!, title: 'Regatta', content: `${advice}.` }];
  const { claims } = await (await serve()).run(reportOf(`${advice} [1].`), { sources: { sources } });
  expect(claims).toMatchObject([{ kind: 'finding', misattributed: true }]);
});

it('lets no other source save a claim that its own source contradicts', async () => {
  const sources = [
    SOURCES[0]!,
    { ...SOURCES[1]!, content: 'Rebuilding the north pier cost 7.5 million euros, a blog says.' },
  ];
  const report = reportOf('The north pier cost 7.5 million euros to rebuild [1].');
  const { claims } = await (await serve()).run(report, { sources: { sources } });
  expect(claims).toMatchObject([{ verdict: 'unsupported', conflict: true, misattributed: false }]);
});

it('tells two subjects from two figures for one, and says what differs', async () => {
  const berth = (fee: number) => `A berth for the whole season costs ${fee} euros`;
  const content = `## Marina\n\n${berth(900)}.\n\n## Creek\n\n${berth(400)}.`;
  const run = async (first: string, second: string) => {
    const report = reportOf(`## ${first}`, `${berth(900)} [1].`, `## ${second}`, `${berth(400)} [1].`);
    return (await (await serve()).run(report, { sources: { sources: [{ ...SOURCES[0]!, content }] } })).contradictions;
  };
  expect(await run('Marina', 'Creek')).toEqual([]);
  expect(await run('Summary', 'Fees')).toMatchObject([{ differs: ['900 euros', '400 euros'] }]);
});

it('warns of a source list that the text never cites', async () => {
  const { run } = await serve();
  expect((await run(reportOf('The north pier cost 4.2 million euros {1}.'))).notes[0]).toMatch(/no citation mark/);
  expect((await run(reportOf(SOUND))).notes.join()).not.toMatch(/no citation mark/);
});

it("quotes only the sentence with the source's figure, though the claim has other words for it", async () => {
  const { run } = await serve({
    judge_claims: (message) => ({
      sums: [],
      supported: [],
      faults: listedClaims(message).map(({ n, passages }) => ({
        n,
        problem: 'It took 14 months, not 30 months.',
        verdict: 'contradicted',
        confidence: 5,
        passages: passages.filter(({ text }) => text.includes('14 months')).map((passage) => passage.n),
      })),
    }),
  });
  const { claims } = await run(reportOf('Builders toiled away for fully 30 months [1].'), GATE);
  expect(claims[0]!.evidence.map(({ quote }) => quote)).toEqual(['The works on the north pier lasted 14 months.']);
});
