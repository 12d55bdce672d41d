import { expect, it } from 'vitest';
import { outline } from '../../../../shared/engines/embedded/writing/outline.ts';

const titles = (task) => outline(task).topics.map((topic) => topic.title);

it('makes a topic of each listed question, and a question of each clause', () => {
  expect(
    outline('Answer these questions about the new depot:\n\n- Who runs it?\n- What did it cost, and who paid for it?'),
  ).toEqual({
    title: 'New depot',
    language: 'en',
    topics: [
      { title: 'Who runs it?', questions: ['Who runs it?'] },
      { title: 'What did it cost, and who paid for it?', questions: ['What did it cost?', 'Who paid for it?'] },
    ],
  });
});

it('gives a headline question the overview', () => {
  expect(outline('Should we move?\n\n- What is the rent?\n- Who objects?').topics[0]).toEqual({
    title: 'Overview',
    questions: ['Should we move?'],
  });
});

it('titles the parts of an order by their subjects, and passes over matters of form', () => {
  expect(
    titles(
      'Write a report that describes the ferry, analyses the demand for it, and includes a fare plan. Do not exceed 500 words.',
    ),
  ).toEqual(['Ferry', 'Demand', 'Fare plan']);
});

it('does not split at a relative clause', () => {
  expect(titles('Describe the ferry, which sank in May.')).toEqual(['Overview']);
});

it('splits questions that are numbered within a Chinese line', () => {
  expect(titles('我市计划购买电动公交车。请确认：1) 价格是多少？ 2) 是否有补贴？请提供官方链接。')).toEqual([
    '价格是多少？',
    '是否有补贴？',
  ]);
});

it('splits before a contraction', () => {
  expect(titles('Who runs it, and what’s the fare?')).toEqual(['Who runs it?', 'What’s the fare?']);
});

it('splits a German question', () => {
  expect(titles('Was kostet die Fähre, und wann fährt sie?')).toEqual(['Was kostet die Fähre?', 'Wann fährt sie?']);
});

it('asks nothing of a bare topic', () => {
  expect(outline('Tidal power')).toMatchObject({
    title: 'Tidal power',
    topics: [{ title: 'Overview', questions: [] }],
  });
});
