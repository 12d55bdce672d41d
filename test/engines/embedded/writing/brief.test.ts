import { expect, it } from 'vitest';
import { scratchFolder } from '../../../../testkit/scratch-folder.ts';
import { reportFolder } from '../../../support/report-folder.ts';

async function brief(task: string, files: Record<string, string>) {
  const report = await reportFolder('embedded');
  const { run } = await report.write({
    task,
    sources: Object.entries(files).map(([path, content]) => ({ path, content })),
  });
  return { body: report.body(), run };
}

it('finds an answer in other words, and leaves out what has no bearing', async () => {
  const { body, run } = await brief('How many doctors work at the clinic?', {
    'a.md': '# Moorside\n\nThe surgery employs six physicians. You are visitor number 5512. Try our broadband today.',
  });
  expect(body).toContain('six physicians');
  expect(body).not.toMatch(/visitor|broadband/);
  expect(run.gaps).toEqual([]);
});

it('answers a task from sources in another language', async () => {
  const { body } = await brief('How long is the notice period?', {
    'a.md': '# Mietvertrag\n\nDie Kündigungsfrist beträgt drei Monate. Der Hund ist im Garten an der Leine zu führen.',
  });
  expect(body).toContain('drei Monate');
  expect(body).not.toContain('Hund');
});

it('says that a match is weak, shows the closest passage, and does not call the sources silent', async () => {
  const { body } = await brief('What does a mooring cost? Who is the harbour dentist?', {
    'a.md': '# Quay\n\nA mooring costs £9 a night. The showers are cleaned each morning.',
  });
  expect(body).toContain('No close match was found for: Who is the harbour dentist?');
  expect(body).not.toContain('do not answer');
});

it.each([
  ['a denial', 'None of this is true:\n\n- Bees sleep all winter.', /None of this is true: Bees sleep/],
  ['a heading', '## Myths\n\nBees sleep all winter.', /Bees sleep.* — \*.*Myths\*/],
  ['a condition', 'In a mild year:\n\n- Bees fly in winter.', /In a mild year: Bees fly/],
  ['an empty box', '- [ ] The bees were fed for winter.', /☐ The bees were fed/],
  ['a footnote', 'Bees cluster in winter.[^1]\n\n[^1]: Below 10 degrees only.', /winter.*Below 10 degrees only/],
  [
    'a pronoun’s subject',
    'The queen is old. She stops laying in winter, as all bees rest.',
    /The queen is old\. She stops/,
  ],
  [
    'a unit',
    'Honey eaten (in grams):\n\n| Month of winter | Bees ate |\n|-|-|\n| May | 85 |\n| June | 60 |',
    /in grams[^]*85[^]*60/,
  ],
])('keeps %s with the quote', async (_, text, shown) => {
  expect((await brief('What do bees do in winter?', { 'a.md': `# Hive notes\n\n${text}` })).body).toMatch(shown);
});

it('says whose each of the same sentences is, and sees no conflict between them', async () => {
  const terms = (name: string, days: number) =>
    `# ${name}\n\nBackups are encrypted. Backups are kept for ${days} days.`;
  const { body, run } = await brief('How does each host treat backups?', {
    'a.md': terms('Hostwell', 30),
    'b.md': terms('Nimbra', 90),
    'c.md': terms('Quillon', 30),
  });
  for (const name of ['Hostwell', 'Nimbra', 'Quillon']) expect(body).toMatch(new RegExp(`encrypted.* — \\*${name}`));
  expect(body).toMatch(/90 days.* — \*Nimbra/);
  expect(run.facts.conflicts).toBe(0);
});

it('takes no file or folder name for a notice', async () => {
  const { body } = await brief('How many hives were there each year?', {
    'archive/old/2018.md': '# Count 2018\n\nThere were 12 hives in 2018.',
    'hives (withdrawn).md': 'There were 15 hives in 2020.',
    '2024.md': '# Count 2024\n\nThere were 31 hives in 2024.',
  });
  for (const count of [12, 15, 31]) expect(body).toContain(`${count} hives`);
  expect(body).not.toContain('superseded');
});

it('names the model and the folder to put it in when --model-dir lacks it', async () => {
  const report = await reportFolder('embedded');
  await expect(report.write('examples/heat-pumps', { modelDir: scratchFolder() })).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('Xenova/all-MiniLM-L6-v2'),
  });
});

it('brings a newer figure into the summary, beside the one that it outdates', async () => {
  const source = (path: string, date: string, cost: string) => ({ path, date, content: `The new quay costs ${cost}.` });
  const [task, study] = ['What does the new quay cost?', source('study.md', '2026-01-05', '£3 million')];
  const report = await reportFolder('embedded');
  await report.write({ task, sources: [study] });
  await report.update({ task, sources: [study, source('review.md', '2026-08-01', '£4 million')] });
  const { text } = report.graph().sections.find(({ id }) => id === 'summary')!;
  expect(text).toMatch(/£4 million/);
  expect(text).toMatch(/earlier source.*£3 million/);
});

it('opens each summary line with its question, and names a source once for its passages in a row', async () => {
  const { body } = await brief('What does a mooring cost? What rules apply to dogs?', {
    'a.md': `# Rules of the quay at Saltby\n\n## Fees\n\nA mooring costs £9 a night.\n\n## Pontoons\n\nDogs must be kept on a lead.
\n## Beach\n\nDogs are banned from May to September.\n\n## Café\n\nDogs may sit only at the outdoor tables.`,
  });
  expect(body).toContain(
    '- **What does a mooring cost?** A mooring costs £9 a night [1]. — *Rules of the quay at Saltby › Fees*',
  );
  expect(body.split('## What rules')[1]).toMatch(/at Saltby › \w+\*\n- Dogs .* — \*… › \p{L}+\*/u);
});

it('shows where words are left out between two passages of a line', async () => {
  const { body } = await brief('Rules for dogs', {
    'a.md': `# Quay\n\nDogs must be on a lead. Dogs must wear a tag. The tide tables are printed in Leeds each
autumn. Dogs may not swim. Dogs may not bark at night. Dogs go free on the ferry.`,
  });
  expect(body).not.toContain('Leeds');
  expect(body).toMatch(/\. … Dogs/);
});

it('calls a question weak when a source says that it leaves the matter out', async () => {
  const { body, run } = await brief('What would the new pier cost? How would the new pier affect house prices?', {
    'a.md':
      '# Pier study\n\nThe new pier would cost £2 million. Its deck would be of oak. This report does not examine house prices.',
  });
  expect(run.gaps).toEqual([{ question: 'How would the new pier affect house prices?', coverage: 'weak' }]);
  expect(body).toContain('**No close match was found. This comes nearest.** This report does not examine house prices');
});

it('quotes every side of a comparison, under its clause’s title and without the preamble', async () => {
  const filler =
    'The parties will act in good faith, and will keep each other informed of any matter that bears on it. ';
  const terms = (name: string, clause: string) =>
    `# ${name} terms\n\nThese terms bind both parties. They replace nothing else.\n\n1. Outages. ${clause} ${filler.repeat(2)}\n2. Courts. ${filler.replace('good faith', 'Leeds').repeat(3)}`;
  const { body } = await brief('Compare Hostwell and Nimbra. How soon must they tell us of an outage?', {
    'a.md': terms('Hostwell', 'We must tell you of an outage within one hour.'),
    'b.md': terms('Nimbra', 'Customers get notice of downtime without undue delay.'),
  });
  expect(body).toMatch(/within one hour.* — \*Hostwell terms/);
  expect(body).toMatch(/without undue delay.* — \*Nimbra terms › Outages\*/);
  expect(body).not.toMatch(/replace nothing else\. (?:We|Customers)|- Outages/);
});

it('quotes a clause with the words that it goes on from', async () => {
  const { body } = await brief('Who may use the slipway?', {
    'a.md':
      '# Rules\n\nThe slipway may be used by anyone who\n\na) owns a registered boat,\n\nb) has paid the yearly fee.',
  });
  expect(body).toMatch(/used by anyone who: .*a\) owns a registered boat/);
});

it('takes a null result for an answer', async () => {
  const { run } = await brief('Were there side effects?', { 'a.md': 'The study did not find side effects.' });
  expect(run.gaps).toEqual([]);
});

it('says each sentence of a chain of pronouns once', async () => {
  const { body } = await brief('What does the new pier cost?', {
    'a.md': 'The new pier costs £2 million. Its deck costs £300,000. This cost includes the pier railings.',
  });
  for (const words of ['£2 million', '£300,000', 'railings']) expect(body.split(words)).toHaveLength(2);
});

it('sees a conflict between a document and its errata', async () => {
  const page = (date: string, cost: string) =>
    `# Pier costs\n\nPublished ${date}\n\nRepairs by Oban Steel cost the pier ${cost}.`;
  const { run } = await brief('What did repairs cost?', {
    'accounts.md': page('3 March 2026', '£75,000'),
    'errata.md': page('9 June 2026', '£91,000'),
  });
  expect(run.facts.conflicts).toBe(1);
});

it('prints no question over a passage that is only the best there is', async () => {
  const { body } = await brief('How are the pontoons looked after? What happens at the boatyard in winter?', {
    'a.md': '# Quay\n\nA diver came to the pontoons in May. The boatyard has a new crane.',
  });
  expect(body).toContain('A diver came');
  expect(body).not.toMatch(/\*\*(?:How|What)/);
});

const trades = ['bakers', 'brewers', 'coopers', 'dyers', 'farriers', 'glaziers', 'hatters', 'joiners', 'masons'];
const matters = ['apprentices', 'holidays', 'wages', 'tools', 'fines', 'feasts'];
/** Enough ordinary sentences that the brief has to choose. */
const guildRules = matters
  .flatMap((matter) => trades.map((trade) => `The ${trade} must settle disputes over ${matter} within the guild.`))
  .join(' ');

it('quotes a short answer from among many sentences, and no title or advertisement', async () => {
  const { body } = await brief('Who chairs the guild?', {
    'a.md': `# Guilds\n\n${guildRules}\n\nThe guild's chair is Alderman Voss.`,
    'b.md': `# Blog\n\nDiscover who chairs the guild in our new series.\n\nIn this article, we look at who chairs the guild.
      \nTen Guild Chairs Who Changed The City\n\nSubscribe to our newsletter for more guild news.`,
  });
  expect(body).toContain('Alderman Voss');
  expect(body).not.toMatch(/Discover|In this article|Ten Guild|Subscribe/);
});

it('shows once a table that a page prints twice, but keeps the same row under two subjects', async () => {
  const table = '| Berth | Fee |\n| --- | --- |\n| North quay | £14 |\n| South quay | £11 |';
  const twice = await brief('What is the fee for each berth?', {
    'a.md': `# Harbour\n\n## Visiting\n\n### Fees\n\n${table}\n\n## Fees\n\n${table}`,
  });
  expect(twice.body.split('North quay')).toHaveLength(2);
  const apart = await brief('What is the fee for each berth?', {
    'a.md': `# Harbours\n\n## Saltby\n\n${table}\n\n## Wexmouth\n\n${table}`,
  });
  expect(apart.body.split('North quay')).toHaveLength(3);
});

it('keeps a section for a question whose best passage went under another', async () => {
  const { body } = await brief('What does a mooring cost? Is a mooring expensive for them?', {
    'a.md': '# Quay\n\nA mooring costs £9 a night. Residents get a permit. The showers are cleaned each morning.',
  });
  expect(body).toContain('What does a mooring cost?');
  expect(body).toContain('Is a mooring expensive for them?');
});

it('knows an abbreviation that the sources spell out, and calls it no gap', async () => {
  const { body, run } = await brief('How did the plan to get rid of the VTS move over the year?', {
    'a.md': '# Minutes\n\nThe board voted to make the Vessel Traffic Service optional. Tea was served.',
  });
  expect(body).toContain('Vessel Traffic Service optional');
  expect(run.gaps).toEqual([]);
});

const DEPOT =
  '# Depot\n\nThe new depot opens on 4 May. The new depot has twelve loading bays. Lorries use the north gate.';

it('names the word that a question turns on when no passage has it', async () => {
  const { body, run } = await brief('When does the new depot open? What is the total cost of the new depot?', {
    'a.md': DEPOT,
  });
  expect(run.gaps).toMatchObject([{ question: 'What is the total cost of the new depot?', unmatched: 'cost' }]);
  expect(body).toContain('No passage in this brief mentions “cost”.');
});

it('does not call a word missing when a passage has its like', async () => {
  const { run } = await brief('When does the new depot open? What is the total cost of the new depot?', {
    'a.md': `${DEPOT} The price of the new depot is £4 million.`,
  });
  expect(run.gaps).toEqual([]);
});

it('gives a figure once when slides restate the report', async () => {
  const { body } = await brief('How large is the market for oat milk, and how fast does it grow?', {
    'report.md':
      '# Oat milk study\n\nThe market for oat milk was worth $2.4 billion last year and is growing by 11% a year. Cafés buy a third of all oat milk.',
    'slides.md': '# Oat milk study, in brief\n\nAnalysts put the oat milk market at $2.4 billion, with growth of 11%.',
  });
  expect(body.match(/2\.4 billion/g)).toHaveLength(1);
});

it('keeps one figure twice when it is of two subjects', async () => {
  const { body } = await brief('How long do Hostwell and Nimbra keep backups?', {
    'a.md': '# Hostwell terms\n\nBackups are kept for 30 days.',
    'b.md': '# Nimbra terms\n\nWe keep each backup for 30 days.',
  });
  expect(body.match(/30 days/g)).toHaveLength(2);
});

it('leaves out a narrow table that only repeats cells of a wide one', async () => {
  const ports = [
    ['17', 'Skerry', 'North'],
    ['23', 'Holm', 'South'],
    ['31', 'Voe', 'West'],
  ];
  const measures = ['Berths', 'Cranes', 'Staff', 'Ferries', 'Trawlers', 'Yachts', 'Tugs', 'Pilots', 'Sheds'];
  const csv = (rows) => rows.map((row) => row.join()).join('\n');
  const { body } = await brief('How many berths do the ports of Skerry and Holm have, and on which coast?', {
    'ports.csv': csv([
      ['Port', 'Coast', ...measures],
      ...ports.map(([, ...names], row) => [...names, ...measures.map((_, at) => 40 + 10 * row + at)]),
    ]),
    'port-list.csv': csv([['PRT', 'Port', 'Coast'], ...ports]),
  });
  expect(body).toContain('| Skerry | North | 40 |');
  expect(body).not.toContain('PRT');
});

it('ranks a league table by the column that its author ranked it by', async () => {
  const trades = ['Pilot', 'Diver', 'Welder', 'Rigger', 'Cook', 'Porter', 'Cleaner', 'Usher'];
  const rows = trades.map((trade, at) => [at + 1, trade, 300 + ((at * 5) % 8) * 40, 90_000 - at * 7000].join());
  const { body } = await brief('Which trade has the best pay, with the highest wages?', {
    'trades.csv': ['Rank,Trade,Low_wage_jobs,Median', ...rows].join('\n'),
  });
  expect(body).toMatch(/rows by Median, highest first/);
  expect(body).toMatch(/\| 1 \| 1 \| Pilot /);
});

it('takes a dated field for a statement, not a scrap', async () => {
  const prose = Array.from({ length: 80 }, (_, at) => `The crew painted bay ${at + 1} of the depot in grey.`);
  const { body } = await brief('When are the sprinklers tested?', {
    'a.md': `# Depot\n\n${prose.join(' ')}\n\n## Schedule\n\nSprinkler test: 12 March 2026\n\nRoof survey: 2 April 2026`,
  });
  expect(body).toContain('12 March 2026');
});
