import { describe, expect, it } from 'vitest';
import { fixed, LIST, mending, reportOf } from './fixture.ts';

const COST = 'Rebuilding the north pier cost 4.2 million euros';
const MONTHS = 'The works on the north pier lasted 14 months';
const HOTEL = 'A luxury hotel will open beside the lighthouse';
const SPA = 'Dolphins perform nightly inside the spa';

it('leaves a sound report as it is, and asks for no repair', async () => {
  const report = reportOf(`**${COST}**  [1].\n${MONTHS}.[1]\n\n* Bicycles travel free on the island ferry.`);
  const { markdown, fixes, messages } = await fixed(report);
  expect([markdown, fixes, messages('mend')]).toEqual([report, [], []]);
});

it('corrects a figure, and says where from', async () => {
  const wrong = 'Rebuilding the north pier cost **7.5 million**\neuros [1].';
  const { markdown, fixes } = await fixed(reportOf(`${MONTHS} [1]. ${wrong}`));
  const right = wrong.replace('7.5', '4.2');
  expect(markdown).toBe(reportOf(`${MONTHS} [1]. ${right}`));
  expect(fixes).toMatchObject([
    { action: 'correct', before: wrong, after: right, line: 3, evidence: [{ quote: `${COST}.` }] },
  ]);
});

it('removes an uncited invention although another item cites a page that is missing', async () => {
  const report = (item: string) =>
    `- ${COST} [1].${item}\n- ${MONTHS} [1][3].\n\n${LIST}[3] Gone: https://gone.example/page\n`;
  expect((await fixed(report(` ${HOTEL}.`))).markdown).toBe(report(''));
});

it('corrects a report that has lost its reference list, and leaves its marks', async () => {
  const { markdown } = await fixed('Rebuilding the north pier cost 7.5 million euros [4].\n');
  expect(markdown).toBe(`${COST} [4].\n`);
});

it('trims a claim to what is supported', async () => {
  const mender = mending({ despite: { action: 'soften', text: `${MONTHS} {{1}}.` } });
  const { markdown, actions } = await fixed(reportOf(`${MONTHS} despite bitter strikes by angry crews [1].`), mender);
  expect([markdown, actions]).toEqual([reportOf(`${MONTHS} [1].`), ['soften']]);
});

it("shows the mender what the sources say of an item's subject, however well other subjects match", async () => {
  const others = Array.from({ length: 40 }, (_, n) => ({
    url: `https://boats.example/${n}`,
    content: `Hull ${n} has strengths in speed, comfort and range at sea, say owners of berth ${n} on pontoon ${n + 50}.`,
  }));
  const sources = {
    sources: [...others, { url: 'https://boats.example/osprey', content: 'Osprey is the quickest launch.' }],
  };
  const { messages } = await fixed(
    '## Osprey\n\n- Strengths: speed, comfort and range of 900 miles.\n',
    {},
    { sources },
  );
  expect(messages('mend')[0]).toContain('Osprey is the quickest launch.');
});

describe('a removal', () => {
  const table = (...rows: string[]) => ['| Works | Note |', '|---|---|', ...rows].join('\n');
  const [sound, invented] = [`| North pier | ${MONTHS} [1] |`, `| Resort | ${HOTEL} [1] |`];

  it.each([
    ['first sentence', `${HOTEL} [1]. ${COST} [1].`, `${COST} [1].`],
    ['last two sentences', `${COST} [1]. ${HOTEL} [1]. ${SPA} [2].`, `${COST} [1].`],
    ['paragraph', `${COST} [1].\n\n${HOTEL} [1]. ${SPA} [2].\n\n${MONTHS} [1].`, `${COST} [1].\n\n${MONTHS} [1].`],
    ['item', `- ${COST} [1].\n- ${HOTEL} [1].\n- ${MONTHS} [1].`, `- ${COST} [1].\n- ${MONTHS} [1].`],
    ["sentence that has its item's label", `- **Pier:** ${HOTEL} [1]. ${COST} [1].`, `- **Pier:** ${COST} [1].`],
    ['first numbered item', `1. ${HOTEL} [1].\n2. ${COST} [1].`, `1. ${COST} [1].`],
    ['paragraph, with its source line', `${COST} [1].\n\n${HOTEL}.\nSource: [2]`, `${COST} [1].`],
    ['row', table(invented, sound), table(sound)],
    ['last row, with its header', `${COST} [1].\n\n${table(invented)}`, `${COST} [1].`],
    ['list, with its lead-in', `${COST} [1]. Plans include:\n\n- ${HOTEL} [1].\n- ${SPA} [1].`, `${COST} [1].`],
    ["sentence that holds its paragraph's citation", `${COST}. ${MONTHS}. ${HOTEL} [1].`, `${COST}. ${MONTHS} [1].`],
  ])('takes out a %s and leaves no trace', async (_, body, left) => {
    expect((await fixed(reportOf(body))).markdown).toBe(reportOf(left));
  });

  it.each([
    ['leave emphasis open', `*${HOTEL} [1]. ${COST} [1].*`],
    ['orphan a sound item', `- ${HOTEL} [1].\n  - ${COST} [1].`],
  ])('is a flag if it would %s', async (_, body) => {
    const { markdown, actions } = await fixed(reportOf(body));
    expect([markdown, actions]).toEqual([reportOf(body), ['flag']]);
  });

  it('flags the heading that it leaves bare', async () => {
    const { fixes } = await fixed(reportOf(`${COST} [1].\n\n## Resort\n\n${HOTEL} [1].`));
    expect(fixes).toMatchObject([{ action: 'flag', before: 'Resort' }, { action: 'remove' }]);
  });
});

describe('a sentence that leaned on another', () => {
  const report = reportOf(`${HOTEL} [1]. However, the works on the north pier lasted 14 months [1].`);
  const follower = { However: { action: 'correct', text: `${MONTHS} {{1}}.` } };

  it('is reworded with it', async () => {
    const { markdown } = await fixed(report, mending({ hotel: { action: 'remove' }, ...follower }));
    expect(markdown).toBe(reportOf(`${MONTHS} [1].`));
  });

  it('stays if the other does', async () => {
    expect((await fixed(report, mending({ hotel: { action: 'flag' }, ...follower }))).markdown).toBe(report);
  });

  it('is never removed', async () => {
    const { actions } = await fixed(report, mending({ hotel: { action: 'remove' }, However: { action: 'remove' } }));
    expect(actions).toEqual(['remove', 'flag']);
  });
});

describe('a distant line that leaned on a change', () => {
  const ADVICE = 'The council should halt its dearest project, the north pier.';
  const report = (heading: string) =>
    reportOf(
      `## ${heading}\n\n${ADVICE}\n\n## Works\n\n${MONTHS} [1].\n\n## Costs\n\nRebuilding the north pier cost 7.5 million euros [1].`,
    );
  const corrected = { '7.5': { action: 'correct', text: `${COST} {{1}}.` } };
  const tracing = (words: string) => ({
    trace_changes: (message: string) => ({
      lines: Array.from(message.matchAll(/^Line (\d+): (.*)$/gm)).flatMap(([, n, text]) =>
        text!.includes(words) ? { n: Number(n), changes: [1], reason: 'The pier cost less.' } : [],
      ),
    }),
  });

  it('is reworded, with the quote behind the change in view', async () => {
    const text = 'The council should halt the north pier.';
    const mender = mending({ ...corrected, dearest: { action: 'soften', text } });
    const { markdown, messages } = await fixed(report('Advice'), { ...mender, ...tracing('dearest') });
    expect(markdown).toBe(report('Advice').replace(ADVICE, text).replace('7.5', '4.2'));
    expect(messages('trace_changes')[0]).toMatch(/WAS: .*7\.5.*\n {2}NOW: .*4\.2/);
    expect(messages('mend')[1]).toContain(COST);
  });

  it('is flagged and never removed', async () => {
    const mender = mending({ ...corrected, '14 months': { action: 'remove' } });
    const { fixes } = await fixed(report('Advice'), { ...mender, ...tracing('14 months') });
    expect(fixes).toMatchObject([{ action: 'flag', before: `${MONTHS} [1].` }, { action: 'correct' }]);
  });

  it('is flagged, with that quote, if it is a heading that the audit took for no claim', async () => {
    const { fixes } = await fixed(report('A costly pier'), { ...mending(corrected), ...tracing('costly') });
    expect(fixes[0]).toMatchObject({
      action: 'flag',
      before: 'A costly pier',
      reason: 'The pier cost less.',
      evidence: [{ quote: `${COST}.` }],
    });
  });

  it("is only flagged if it has braces that look like a citation's place", async () => {
    const given = report('Advice').replace('halt', 'halt {{1}} and');
    const mender = mending({ ...corrected, dearest: { action: 'soften', text: 'The council should halt {{1}}.' } });
    expect((await fixed(given, { ...mender, ...tracing('dearest') })).actions).toEqual(['flag', 'correct']);
  });

  it('is not sought if nothing changed', async () => {
    const { messages } = await fixed(report('Advice'), mending({ '7.5': { action: 'flag' } }));
    expect(messages('trace_changes')).toEqual([]);
  });
});

it('makes no note on recall, which it never measures', async () => {
  const { notes, audit } = await fixed(reportOf(`${COST} [1].`));
  expect([notes, audit.notes]).toEqual([[], []]);
});

describe('what cannot be made right', () => {
  const report = reportOf('Rebuilding the north pier cost 7.5 million euros [1].');

  it.each([
    ['a figure that no source gives', 'Rebuilding the north pier cost 5.1 million euros {{1}}.'],
    ['words that the judge refuses', `${HOTEL} {{1}}.`],
    ['a link', `${COST} [here](https://elsewhere.example/x) {{1}}.`],
    ['a citation of its own', `${COST} {{1}}{{2}}.`],
    ['a typed mark', `${COST} [2] {{1}}.`],
    ['open emphasis', `**${COST} {{1}}.`],
    ['nothing', ''],
  ])('is tried again and then flagged, if the new sentence has %s', async (_, text) => {
    const { markdown, actions, messages } = await fixed(report, mending({ pier: { action: 'correct', text } }));
    expect([markdown, actions, messages('mend').length]).toEqual([report, ['flag'], 2]);
  });

  it('is flagged if the mender only says that it is right, or gives no answer', async () => {
    expect((await fixed(report, mending({ pier: { action: 'keep' } }))).actions).toEqual(['flag']);
    expect((await fixed(report, { mend: () => 'No JSON.' })).actions).toEqual(['flag']);
  });

  it.each([
    ['it cites', `${HOTEL} [3].`],
    ['it cites, though another source has the claim', `${COST} [3].`],
    ['its mark may have led to', `${HOTEL} [7].`],
    ['its paragraph cites', `${COST} [1][3]. ${HOTEL}.`],
  ])('is flagged if the bundle lacks a page that %s', async (_, body) => {
    const given = `# Harbour\n\n${body}\n\n${LIST}[3] Gone: https://gone.example/page\n`;
    const { markdown, actions } = await fixed(given);
    expect([markdown, actions]).toEqual([given, ['flag']]);
  });
});
