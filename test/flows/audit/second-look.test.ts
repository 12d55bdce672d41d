import { describe, expect, it } from 'vitest';
import { listedClaims } from '../../../testkit/audit-answers.ts';
import { reportOf, serve, SOURCES } from './fixture.ts';

const GRANITE = 'Fine grey granite for the pier was shipped promptly from Norway [1].';
const FILLER = Array.from(
  { length: 60 },
  (_, day) => `## Day ${day + 100}\n\nThe north pier was rebuilt in granite, and the pier works went on as planned.`,
).join('\n\n');

/** A first look that faults every claim, and a second that points at the passages with these words. */
async function auditWith(
  claim: string,
  problem: string,
  objection: string,
  words: string,
  sources = SOURCES,
  verdict = 'partial',
  confidence = 4,
) {
  const { run, messages } = await serve(
    {
      judge_claims: (message) => ({
        sums: [],
        supported: [],
        faults: listedClaims(message).map(({ n, passages }) => {
          return { n, problem, verdict, confidence, passages: [passages[0]!.n] };
        }),
      }),
      look_again: (message) => ({
        claims: listedClaims(message).map(({ n, passages }) => {
          const named = passages.filter(({ text }) => text.includes(words)).map((passage) => passage.n);
          return { n, why: 'Only the stone is given.', objection, passages: named, assumed: [], sums: [] };
        }),
      }),
    },
    false,
  );
  const { claims } = await run(reportOf(claim), { recall: false, sources: { sources } });
  return { claim: claims[0]!, first: messages('judge_claims').join(), second: messages('look_again').join() };
}

const withPage = (content: string) => [{ ...SOURCES[0]!, content }, ...SOURCES.slice(1)];

it.each([
  ['stands', 'partial', 'partial', 'Only the stone is given.'],
  ['minor', 'supported', 'doubtful', 'Only the stone is given.'],
])(
  'keeps a claim for review, with its reason, if the objection is answered "%s"',
  async (objection, verdict, fault, reason) => {
    const { claim } = await auditWith(GRANITE, 'No colour is given.', objection, 'Norway');
    expect(claim).toMatchObject({ verdict, fault, reason });
  },
);

it('searches for what the objection says is missing, and quotes it', async () => {
  const sources = withPage(`${FILLER}\n\n## Origin\n\nThe quarry lies near Bergen.`);
  const text = 'The north pier was rebuilt in Norwegian granite [1].';
  const { claim, first } = await auditWith(text, 'No quarry is named.', 'met', 'Bergen', sources);
  expect(first).not.toContain('Bergen');
  expect(claim).toMatchObject({ verdict: 'supported', doubtful: false, misattributed: false });
  expect(claim.evidence.map(({ quote }) => quote)).toEqual(['The quarry lies near Bergen.']);
});

it('finds a figure that the source writes another way', async () => {
  const sources = withPage(`${FILLER}\n\n## Bill\n\nIt came to €4.2m.`);
  const text = 'The north pier was rebuilt for 4,200,000 euros [1].';
  const { claim, first } = await auditWith(text, 'No sum is given.', 'met', '4.2m', sources);
  expect(first).not.toContain('4.2m');
  expect(claim).toMatchObject({ verdict: 'supported', figures: [] });
});

it.each(['met', 'minor', 'own'])(
  'passes no figure that the passages lack, though the model says %s',
  async (objection) => {
    const text = 'Granite for the pier was shipped from Norway in 37 barges [1].';
    const { claim } = await auditWith(text, 'No barges are counted.', objection, 'Norway');
    expect(claim).toMatchObject({ verdict: 'partial', fault: 'inventedFigure' });
  },
);

it('reads the passage after the one that was quoted', async () => {
  const sources = withPage(`${FILLER}\n\n## Stone\n\nGranite was shipped from Norway.\n\n## Note\n\nIt is ashen.`);
  const { first, second } = await auditWith(GRANITE, 'No colour is given.', 'stands', '', sources);
  expect(first).not.toContain('ashen');
  expect(second).toContain('ashen');
});

it("shows the cited work's entry, without any password", async () => {
  const { run, messages } = await serve();
  const entry = `Holt, 2021, Pier works. ${SOURCES[0]!.url} (copy at https://ann:hunter2@files.example/pier)`;
  await run(`# Harbour\n\n${GRANITE}\n\n## Sources\n\n[1] ${entry}\n`, { recall: false });
  expect(messages('look_again').join()).toContain('Reference: Holt, 2021');
  expect(messages('look_again').join()).not.toContain('hunter2');
});

it.each([
  [3, true],
  [4, false],
])('marks a missing detail of confidence %i as doubtful: %s', async (confidence, doubtful) => {
  const { claim } = await auditWith(GRANITE, 'No colour is given.', 'stands', '', SOURCES, 'partial', confidence);
  expect(claim).toMatchObject({ fault: 'partial', doubtful });
});

it('does not waive a missing main point', async () => {
  const { claim } = await auditWith(GRANITE, 'No shipping is given.', 'minor', 'Norway', SOURCES, 'unsupported');
  expect(claim.fault).toBe('unsupported');
});

it('keeps a flag if the model points at no passage', async () => {
  const { claim } = await auditWith(GRANITE, 'No colour is given.', 'met', 'no such words');
  expect(claim.fault).toBe('partial');
});

it('calls a claim misattributed if only another source meets the objection', async () => {
  const text = 'Cyclists pay nothing on the island ferry from the pier [1].';
  const { claim } = await auditWith(text, 'Nothing on bicycles.', 'met', 'Bicycles');
  expect(claim).toMatchObject({ verdict: 'supported', fault: 'misattributed' });
});

it('does not reopen a conflict, nor a wrong citation whose page was read whole', async () => {
  const { run, messages } = await serve();
  const report = reportOf(
    'The north pier cost 7.5 million euros [1].',
    'Bicycles travel free on the island ferry [1].',
  );
  const { claims } = await run(report, { recall: false });
  expect(claims).toMatchObject([{ conflict: true }, { misattributed: true }]);
  expect(messages('look_again')).toEqual([]);
});

it('quotes the passage that shows why an objection stands', async () => {
  const sources = withPage(`${FILLER}\n\n## Origin\n\nThe quarry lies near Porto.`);
  const text = 'The north pier was rebuilt in Norwegian granite [1].';
  const { claim } = await auditWith(text, 'No quarry is named.', 'stands', 'Porto', sources);
  expect(claim.fault).toBe('partial');
  expect(claim.evidence.at(-1)!.quote).toBe('The quarry lies near Porto.');
});

it("lists the author's own inference apart", async () => {
  const text = 'So the granite for the pier may have come by sea.';
  const { claim } = await auditWith(text, 'No ship is named.', 'own', 'Norway', SOURCES, 'unsupported');
  expect(claim).toMatchObject({ kind: 'assessment', verdict: 'supported', doubtful: false });
});

it('shows a conclusion the passage behind the line before it, though they share no word', async () => {
  const { run, messages } = await serve();
  await run(reportOf('Bicycles travel free on the island ferry [2].', 'So pier visitors who pedal save money.'), {
    recall: false,
    sources: { sources: withPage(FILLER) },
  });
  expect(messages('look_again').join()).toContain('Bicycles travel free');
});

describe('a worked example', () => {
  const GRANT = 'If a grant paid 50% of the north pier, it should come to 2.1 million euros.';
  const HALF = '4.2 million euros × 50% = 2.1 million euros';

  async function faultsOf(lines: string[], assumed: string[], sums: string[]) {
    const { run } = await serve(
      {
        look_again: (message) => ({
          claims: listedClaims(message).map(({ n, passages }) => {
            return { n, why: '', objection: 'own', passages: passages.map((passage) => passage.n), assumed, sums };
          }),
        }),
      },
      false,
    );
    return (await run(reportOf(...lines), { recall: false })).claims.map(({ fault }) => fault !== undefined);
  }

  it('passes if code confirms each step from the sources and what it supposes', async () => {
    const next = 'Half of that grant should be 1.05 million euros for the north pier.';
    const sums = [HALF, '2.1 million euros × 50% = 1.05 million euros'];
    expect(await faultsOf([GRANT, next], ['50%'], sums)).toEqual([false, false]);
  });

  it.each([
    ['its arithmetic is wrong', GRANT.replace('2.1', '2.6'), ['50%'], HALF.replace('2.1', '2.6')],
    ['it states no such assumption', GRANT.replace('50%', 'part'), ['50%'], HALF],
    ['nothing is supposed', GRANT, [], HALF],
  ])('is flagged if %s', async (_, line, assumed, sum) => {
    expect(await faultsOf([line], assumed, [sum])).toEqual([true]);
  });
});

it('stays sure of a wrong citation, though the wording is loose', async () => {
  const { run } = await serve({
    look_again: (message) => ({
      claims: listedClaims(message).map(({ n, passages }) => {
        return { n, why: '', objection: 'minor', passages: passages.map((one) => one.n), assumed: [], sums: [] };
      }),
    }),
  });
  const { claims } = await run(reportOf('Shiny pedal bicycles happily travel free on the island ferry [1].'), {
    recall: false,
  });
  expect(claims[0]).toMatchObject({ verdict: 'supported', fault: 'misattributed', doubtful: false });
});
