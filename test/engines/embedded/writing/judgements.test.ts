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
    [
      'The Avon pier will cost $2 million.',
      'The total cost of the Avon pier is $3 million, officials said.',
      'conflict',
    ],
    ['Acme employs 420 people.', 'According to the union, Acme has 450 employees.', 'conflict'],
    ['In 2024, Acme posted revenue of $5 million.', 'Acme revenue was $6 million in 2024.', 'conflict'],
    ['青湾码头总投资为18亿元。', '据报道，青湾码头的总投资达到22亿元。', 'conflict'],
    ['青湾航线共设码头23座。', '青湾航线设有25座码头。', 'conflict'],
    ['北区码头总投资为18亿元。', '南区码头总投资为22亿元。', 'distinct'],
    ['The Avon pier will open in 2027.', 'The Avon pier is due to open in 2029.', 'conflict'],
    ['The Avon pier flooded in 2019.', 'The Avon pier flooded in 2021.', 'distinct'],
    ['Ferry route A carries 300 cars.', 'Ferry route I carries 500 cars.', 'distinct'],
    ['青湾码头将开通。', '青湾码头已开通。', 'distinct'],
    ['Acme bought Bolt.', 'Bolt bought Acme.', 'distinct'],
    ['The ferry will run in winter.', 'The ferry may run in winter.', 'distinct'],
  ])('%s / %s: %s', async (a, b, verdict) => {
    expect(await engine.compare([[fact(a), fact(b)]])).toEqual([verdict]);
  });

  it('takes the year in a title for the period of a past statement, and not of a present one', async () => {
    const from = (year, text) => fact(text, { source: { id: year, title: `Fact sheet ${year}`, offset: 0 } });
    const pairs = [
      [from('2022', 'Acme Ferries employs 90 people.'), from('2025', 'Acme Ferries employs 120 people.')],
      [from('2022', 'Acme Ferries hired 9 people.'), from('2025', 'Acme Ferries hired 12 people.')],
    ];
    expect(await engine.compare(pairs)).toEqual(['conflict', 'distinct']);
  });

  it('compares rows by key and column, unless their headings set them apart', async () => {
    const pairs = [
      [row(['Pro', '$5']), row(['Pro', '$7'])],
      [row(['Pro', '$5']), row(['Team', '$7'])],
      [row(['Pro', '$5'], { heading: 'Prices 2023' }), row(['Pro', '$7'], { heading: 'Prices 2024' })],
      [fact('The day fare is $5.', { heading: 'North line' }), fact('The day fare is $7.', { heading: 'South line' })],
      [fact('The day fare is $5.', { heading: 'North line' }), fact('The day fare is $5.', { heading: 'South line' })],
    ];
    expect(await engine.compare(pairs)).toEqual(['conflict', 'distinct', 'distinct', 'distinct', 'distinct']);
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
    ['When does bay XY-14 of the depot extension open to hauliers?', 'partly'],
    ['How many sprinklers are in the cold store?', 'partly'],
  ])('%s %s', async (question, coverage) => {
    expect(await engine.findGaps([question], statements)).toEqual([{ coverage }]);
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
