import { expect, it } from 'vitest';
import { arrange } from '../../../../shared/engines/embedded/writing/arrange.ts';
import { outline } from '../../../../shared/engines/embedded/writing/outline.ts';

const UNPLACED = { grade: 'contextual', salience: 0, topic: null, settled: false };

function place(task, facts, topics = outline(task).topics) {
  const candidates = facts.map((fact, offset) => {
    const { source = 'a', ...rest } = typeof fact === 'string' ? { text: fact } : fact;
    return { ...UNPLACED, source: { id: source, title: source, offset }, ...rest };
  });
  const result = arrange({ ...outline(task), task, topics }, candidates, true);
  const sections = result.placements.map(({ grade, topic }) =>
    grade === 'direct' ? result.topics[topic]?.title : null,
  );
  return { ...result, sections };
}

const TASK = '- What does a ferry ticket cost?\n- How noisy is the engine?';
const [COST, NOISE] = ['What does a ferry ticket cost?', 'How noisy is the engine?'];

it('puts each answer under its question, and discards what is beside the point', () => {
  const { sections, placements } = place(TASK, [
    'The price of a ferry ticket is $12.',
    'The engine is noisy, at 80 dB on deck.',
    { text: 'Bake the loaf for 40 minutes.', source: 'b' },
  ]);
  expect(sections).toEqual([COST, NOISE, null]);
  expect(placements[2].grade).toBe('off_topic');
});

it('keeps a sentence that carries an answer on without a word of the task', () => {
  const { sections } = place(TASK, [
    'The engine is noisy, at 80 dB on the upper deck.',
    'New panels will bring the upper deck down to 60 dB.',
  ]);
  expect(sections).toEqual([NOISE, NOISE]);
});

it('demotes a repeat, but not a rival figure', () => {
  const { sections } = place(TASK, [
    'A ferry ticket costs $12.',
    { text: 'Each ferry ticket now costs $12.', source: 'b' },
    { text: 'A ferry ticket costs $15.', source: 'c' },
  ]);
  expect(sections.slice(0, 2).filter(Boolean)).toHaveLength(1);
  expect(sections[2]).toBe(COST);
});

it('leaves a settled fact where it is, and does not say it again', () => {
  const settled = { text: 'A ferry ticket costs $12.', grade: 'direct', salience: 1, topic: 1, settled: true };
  const { placements, sections } = place(TASK, [settled, { text: 'Each ferry ticket costs $12.', source: 'b' }]);
  expect(placements[0]).toEqual({ grade: 'direct', salience: 1, topic: 1 });
  expect(sections[1]).toBeNull();
});

it('picks the rows that a superlative asks for, wherever they stand in the table', () => {
  const rows = Array.from({ length: 30 }, (_, index) => ({
    text: `Port: P${index}; Delay: ${30 - index}`,
    row: { columns: ['Port', 'Delay'], cells: [`P${index}`, `${30 - index}`] },
  }));
  const { sections } = place('Which ports have the lowest delay?', rows);
  expect(sections.flatMap((title, index) => (title ? [index] : []))).toEqual([20, 21, 22, 23, 24, 25, 26, 27, 28, 29]);
});

it('shows a small table whole once most of it answers', () => {
  const rows = ['Day ticket', 'Week ticket', 'Bicycle', 'Dog'].map((item) => ({
    text: `Item: ${item}; Euros: 5`,
    row: { columns: ['Item', 'Euros'], cells: [item, '5'] },
  }));
  expect(place('- Which tickets are there?\n- How noisy is it?', rows).sections).toEqual(
    Array(4).fill('Which tickets are there?'),
  );
});

it('opens topics for the subjects that recur when the task gives none', () => {
  const subjects = ['battery storage', 'shore charging', 'hull design', 'crew training', 'ticket sales'];
  const facts = subjects.flatMap((subject, group) =>
    Array.from({ length: 8 }, (_, index) => ({
      text: `Electric ferries of Line${group}x${index} spent ${group}${index}5 hours on ${subject} at Pier${group}y${index}.`,
      source: `s${index}`,
    })),
  );
  const { topics, sections } = place('Electric ferries', facts);
  expect(topics.map(({ title }) => title)).toEqual(
    expect.arrayContaining(['Overview', 'Hull design', 'Shore charging']),
  );
  expect(facts.filter((_, index) => sections[index] === 'Hull design').every(({ text }) => text.includes('hull'))).toBe(
    true,
  );
});

it('states a figure and leaves out praise that only echoes the task', () => {
  const { sections } = place('Electric ferries', [
    'Electric ferries are a great, exciting and powerful way to transform the landscape.',
    'Electric ferries cut fuel bills by 62% at Avon.',
  ]);
  expect(sections).toEqual([null, 'Overview']);
});

it('says a finding once, however it is worded or rounded', () => {
  const { sections } = place(TASK, [
    'The ferry sold 4,998 tickets at a cost of $130 each.',
    { text: 'Buyers snapped up about 5,000 ferry tickets in a rush, paying a price of $130.', source: 'b' },
  ]);
  expect(sections.filter(Boolean)).toEqual([COST]);
});

it('takes no two findings for one because they share small numbers', () => {
  const { sections } = place(TASK, [
    'Tickets cost $9 on four of the five ferry routes.',
    'The engine is noisy on four of the five ferry decks.',
    'Kiosks display the ticket price on four of the five northern piers.',
  ]);
  expect(sections).toEqual([COST, NOISE, COST]);
});

it('states every distinct figure that answers, even where two places have the same', () => {
  const facts = 'BCDFGHJKLMNPRSTVWZ'.split('').map((letter, index) => ({
    text: `A ferry ticket from ${letter}orwick costs $${120 + (index % 9)}.`,
    source: `s${index}`,
  }));
  expect(place(TASK, facts).sections).toEqual(Array(18).fill(COST));
});

it('answers “when” with a schedule that does not name the item, and keeps a row that another question singles out', () => {
  const [when, many] = ['When does crate AB-12 move to the new shed?', 'How many crates move in Stage 2?'];
  const columns = ['Stage', 'Date', 'Crates moved', 'Target'];
  const rows = [1, 2, 3, 4].map((stage) => {
    const cells = [`Stage ${stage}`, `2026-05-0${stage}`, `${stage}00`, 'New shed'];
    return { text: cells.map((cell, at) => `${columns[at]}: ${cell}`).join('; '), row: { columns, cells } };
  });
  expect(place(`- ${when}\n- ${many}`, rows).sections).toEqual([when, many, when, when]);
});

it('takes a method from the section that is headed so', () => {
  const { sections } = place('- Which port is busy?\n- How is that measured?', [
    { text: 'Clerks count the people at each gate.', heading: 'Methodology' },
    { text: '“We did not want to measure the weather.”', heading: 'Questions' },
  ]);
  expect(sections).toEqual(['How is that measured?', null]);
});

it('reads a question that refers back with the terms of the one before', () => {
  const { placements } = place('- What are the weight limits?\n- What do these mean for school coaches?', [
    { text: 'School coaches are painted yellow.', source: 'a' },
    { text: 'School coaches exceed the weight.', source: 'b' },
  ]);
  expect(placements[1].salience).toBeGreaterThan(placements[0].salience);
});

it('searches for each subject that a Chinese question lists', () => {
  const question = '票价、客流和船队情况是什么？';
  const { sections } = place(`码头在哪里？${question}`, ['日均客流为3万人次。', '船队共有渡轮12艘。']);
  expect(sections).toEqual([question, question]);
});

it('keeps a relevant fact of a small bundle though it answers no question', () => {
  const { placements } = place(`Answer these questions about the Avon river service:\n\n${TASK}`, [
    'A ferry ticket costs $12.',
    'The engine is noisy.',
    'The Avon river service has 17 stops.',
  ]);
  expect(placements[2].grade).toBe('direct');
});

it('fills a user’s own outline by its titles', () => {
  const topics = ['Engine noise', 'Tickets'].map((title) => ({ title, questions: [] }));
  const { sections } = place(
    'The ferry',
    ['A ferry ticket costs $12.', 'Noise from the ferry’s engine reaches 80 dB.'],
    topics,
  );
  expect(sections).toEqual(['Tickets', 'Engine noise']);
});
