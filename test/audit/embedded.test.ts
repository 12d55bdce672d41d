import { expect, it } from 'vitest';
import { passagesFor } from '../../shared/audit/retrieval.ts';
import { embeddedAuditing } from '../../shared/engines/embedded/audit/index.ts';
import type { Claim } from '../../shared/engines/judge.ts';
import { memoryTable } from '../../shared/stores/memory.ts';

function engineWith(table = memoryTable()) {
  const asked: string[] = [];
  const judge = async (claims: Claim[]) => {
    asked.push(...claims.map(({ text }) => text));
    return claims.map(({ text }) => ({ verdict: 'supported' as const, confidence: 0.9, reason: text, evidence: [0] }));
  };
  return {
    asked,
    ...embeddedAuditing({ claims: judge, sort: async () => [] }, () => ({ embed: async () => [] }), table),
  };
}

it('judges again only a claim whose words or evidence changed', async () => {
  const table = memoryTable();
  await engineWith(table).claims(['a', 'b', 'c'].map((text) => ({ text, evidence: ['e'] })));
  const second = engineWith(table);
  const judgements = await second.claims([
    { text: 'a', evidence: ['e'] },
    { text: 'B', evidence: ['e'] },
    { text: 'c', evidence: ['other'] },
  ]);
  expect([second.asked, judgements.map(({ reason }) => reason)]).toEqual([
    ['B', 'c'],
    ['a', 'B', 'c'],
  ]);
});

it.each([
  ['The ferry carried about 1.2 million passengers to 3 islands.', 'supported'],
  ['The ferry carried 1,180,000 passengers.', 'partial'],
  ['The ferry carried 900,000 passengers to 5 islands.', 'unsupported'],
  ['The ferry carried many passengers to the islands.', 'partial'],
  ['The crane lifts 3 tonnes.', 'unsupported'],
])('finds that "%s" leaves a fact %s', async (sentence, verdict) => {
  const fact = { text: 'The ferry carried 1,180,000 passengers to 3 islands.', evidence: [sentence] };
  expect(await engineWith().coverage([fact])).toMatchObject([{ verdict }]);
});

it.each([
  ['The north pier cost 7 million euros in 2023.', 'contradicts'],
  ['In 2023 the north pier, a granite structure, cost 7 million euros.', 'partial'],
  ['The north pier did not cost 4.2 million euros in 2023.', 'contradicts'],
  ['The north pier cost about 4 million euros in 2023.', 'consistent'],
  ['The north pier cost 7 million euros in 2024.', 'consistent'],
  ['The south pier cost 7 million euros in 2023.', 'consistent'],
])('finds that "%s" is %s', async (other, verdict) => {
  expect(await engineWith().pairs([['The north pier cost 4.2 million euros in 2023.', other]])).toMatchObject([
    { verdict },
  ]);
});

it('finds each part of a claim in a long page, though one part is said many times', () => {
  const filler = Array.from(
    { length: 25 },
    (_, day) => `## Day ${day}\n\n${'The north pier was rebuilt with much care and at some length. '.repeat(5)}`,
  );
  const passages = passagesFor('The north pier was rebuilt in granite.', [
    [...filler, '## Stone\n\nGranite was chosen.'].join('\n\n'),
  ]);
  expect(passages).toContain('Stone › Granite was chosen.');
  expect(passages.length).toBeLessThan(8);
});

it.each([
  ['Revenue at Norline was €18 million.', 'Revenue at Sudline was €18 million.', 'unsupported'],
  ['Revenue at Norline was €18 million.', 'Sudline had revenue of €18 million.', 'unsupported'],
  ['Norline earned €18 million.', 'Sudline earned €18 million.', 'unsupported'],
  ['Revenue at Norline was €18 million.', 'Norline had revenue of €18 million.', 'supported'],
  ['Revenue at Norline was €18 million.', 'Its revenue was €18 million.', 'supported'],
  ['Revenue rose to €18 million last year.', 'Sales last year rose to €18 million.', 'supported'],
])("does not take another subject's figure for a fact's: %s %s", async (text, sentence, verdict) => {
  expect(await engineWith().coverage([{ text, evidence: [sentence] }])).toMatchObject([{ verdict }]);
});

it('takes one figure from a long list of them for a part of the fact', async () => {
  const text =
    'The budget gives dredging €4 million, lighting €2 million, ferries €9 million, cranes €7 million, pilots €3 million, security €5 million and quays €6 million.';
  const judgements = await engineWith().coverage([{ text, evidence: ['Dredging: €4 million.'] }]);
  expect(judgements).toMatchObject([{ verdict: 'partial' }]);
});
