import { describe, expect, it } from 'vitest';
import { embeddedWriting as engine } from '../../../../shared/engines/embedded/writing/index.ts';

const fact = (text, more = {}) => ({
  text,
  source: { id: 'a', title: 'A', offset: 0 },
  salience: 5,
  essential: true,
  standing: 'current',
  rivals: [],
  ...more,
});
const row = (cells, more) => fact(cells.join('; '), { row: { columns: ['Plan', 'Price'], cells }, ...more });

describe('compare', () => {
  it.each([
    ['The pier cost $1.2 million.', 'The pier cost about $1,200,000.', 'same'],
    ['The new pier cost $2 million.', 'The new pier reportedly cost $3 million.', 'conflict'],
    ['The pier opens on 5 May 2026.', 'The pier opens on 9 June 2026.', 'conflict'],
    ['Dogs are allowed on the ferry.', 'Dogs are not allowed on the ferry.', 'conflict'],
    ['渡轮票价为12元。', '渡轮票价为15元。', 'conflict'],
    ['Ferry revenue was $2 million in 2023.', 'Ferry revenue was $3 million in 2024.', 'distinct'],
    ['The north pier cost $2 million.', 'The south pier cost $3 million.', 'distinct'],
    ['Ferry revenue was $5 million.', 'Online ferry revenue was $2 million.', 'distinct'],
    ['The trip takes 50 minutes before noon.', 'The trip takes 30 minutes after noon.', 'distinct'],
    ['We carried 300 passengers safely.', 'We carried 500 passengers safely.', 'distinct'],
    ['Acme bought Bolt.', 'Bolt bought Acme.', 'distinct'],
    ['The ferry will run in winter.', 'The ferry may run in winter.', 'distinct'],
  ])('%s / %s: %s', async (a, b, verdict) => {
    expect(await engine.compare([[fact(a), fact(b)]])).toEqual([verdict]);
  });

  it('compares rows by key and column, unless their headings set them apart', async () => {
    const pairs = [
      [row(['Pro', '$5']), row(['Pro', '$7'])],
      [row(['Pro', '$5']), row(['Team', '$7'])],
      [row(['Pro', '$5'], { heading: 'Prices 2023' }), row(['Pro', '$7'], { heading: 'Prices 2024' })],
      [fact('The day fare is $5.', { heading: 'North line' }), fact('The day fare is $7.', { heading: 'South line' })],
    ];
    expect(await engine.compare(pairs)).toEqual(['conflict', 'distinct', 'distinct', 'distinct']);
  });
});

describe('findGaps', () => {
  const statements = [
    'The Avon depot extension opens on 5 May 2026.',
    'The Avon depot extension adds a cold store and a new sprinkler system.',
    'This report does not cover staff parking.',
    'The insurance policy does not cover floods.',
  ];
  it.each([
    ['When does the depot extension open?', 'answered'],
    ['Does the insurance policy cover floods?', 'answered'],
    ['What is the total cost of the Avon depot extension?', 'unanswered'],
    ['Will the depot extension have a solar roof or a battery system?', 'unanswered'],
    ['Is there staff parking?', 'unanswered'],
    ['How many sprinklers are in the cold store?', 'partly'],
  ])('%s %s', async (question, coverage) => {
    expect(await engine.findGaps([question], statements)).toEqual([coverage]);
  });
});

it('verifies only what the quotes and their titles hold', async () => {
  const quotes = [{ source: 'Acme', text: 'Fares fell 4%.' }];
  const sentences = ['Acme fares fell 4% {{CITE:f1}}.', 'Fares rose 4% {{CITE:f1}}.'].map((text) => ({
    text,
    quotes,
    derivations: [],
  }));
  expect((await engine.verify(sentences)).map(({ verdict }) => verdict)).toEqual(['supported', 'unsupported']);
});

it('drafts every fact word for word, in its source’s order, with rows as a table', async () => {
  const facts = [
    fact('Second.', { source: { id: 'a', title: 'A', offset: 9 }, salience: 9 }),
    row(['Pro', '$5']),
    fact('First.'),
  ];
  expect(await engine.draft({ facts })).toEqual([
    { kind: 'paragraph', sentences: ['First. {{CITE:f3}}', 'Second. {{CITE:f1}}'] },
    { kind: 'table', columns: ['Plan', 'Price'], sentences: ['Pro\t$5 {{CITE:f2}}'] },
  ]);
});

it('summarises with a section’s best sentence, but never empties one', async () => {
  const facts = [fact('Minor.'), fact('Major.', { salience: 9 }), fact('Alone.', { salience: 10 })];
  const section = (...sentences) => ({ title: 'T', blocks: [{ kind: 'paragraph', sentences }] });
  const sections = [section('Minor {{CITE:f1}}.', 'Major {{CITE:f2}}.'), section('Alone {{CITE:f3}}.')];
  expect(await engine.summarise({ brief: { language: 'en', topics: [] }, sections, facts, words: 50 })).toEqual([
    { kind: 'paragraph', sentences: ['Major {{CITE:f2}}.'] },
  ]);
});
