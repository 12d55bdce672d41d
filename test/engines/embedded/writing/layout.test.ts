import { describe, expect, it } from 'vitest';
import { draft } from '../../../../shared/engines/embedded/writing/draft.ts';
import { keyPhrases } from '../../../../shared/engines/embedded/writing/key-phrases.ts';
import { summarise } from '../../../../shared/engines/embedded/writing/summarise.ts';
import { reportFolder } from '../../../support/report-folder.ts';

const brief = { language: 'en', topics: [] };

function facts(...given) {
  return given.map((fact, offset) => {
    const { title = 'A', ...rest } = typeof fact === 'string' ? { text: fact } : fact;
    return { source: { id: title, title, offset }, salience: 5, standing: 'current', rivals: [], ...rest };
  });
}
const row = (...cells) => ({ text: cells.join('; '), row: { columns: ['Plan', 'Price'], cells } });
const drafted = (all, questions = []) => draft({ brief, topic: { title: 'T', questions }, facts: all });
const lines = (all, questions) => drafted(all, questions).flatMap((block) => block.sentences);

describe('draft', () => {
  it('keeps a source’s order, and sets rows as a table', () => {
    expect(drafted(facts('First.', row('Pro', '$5'), { text: 'Second.', salience: 9 }, row('Team', '$7')))).toEqual([
      { kind: 'paragraph', sentences: ['First. {{CITE:f1}}', 'Second. {{CITE:f3}}'] },
      { kind: 'table', columns: ['Plan', 'Price'], sentences: ['Pro\t$5 {{CITE:f2}}', 'Team\t$7 {{CITE:f4}}'] },
    ]);
  });

  it('sets a lone row as a line', () => {
    expect(drafted(facts(row('Pro', '$5')))).toEqual([{ kind: 'list', sentences: ['Pro – Price: $5 {{CITE:f1}}'] }]);
  });

  it('opens a question with the kind of answer that it asks for', () => {
    const all = facts({ text: 'The cost of the pier was debated.', salience: 6 }, 'The pier cost $2 million.');
    expect(lines(all, ['What did the pier cost?'])[0]).toBe('The pier cost $2 million. {{CITE:f2}}');
  });

  it('gives a shared label once', () => {
    expect(lines(facts('Deck rules – No dogs', 'Deck rules – No bicycles'))).toEqual([
      'Deck rules – No dogs {{CITE:f1}}; No bicycles {{CITE:f2}}',
    ]);
  });

  it.each([
    ['A quiet ferry | Harbour Blog', 'A quiet ferry: '],
    ['ferry notes.pdf', ''],
    ['Ferries cut noise by 90%', ''],
  ])('says once who “we” is, if the title %j can tell', (title, prefix) => {
    expect(lines(facts({ text: '“We built it.”', title }, { text: '“We sailed it.”', title }))).toEqual([
      `${prefix}“We built it.” {{CITE:f1}}`,
      '“We sailed it.” {{CITE:f2}}',
    ]);
  });
});

it('summarises with a section’s best sentence, but never empties one', () => {
  const all = facts('Minor.', { text: 'Major.', salience: 9 }, { text: 'Alone.', salience: 10 });
  const section = (...sentences) => ({ title: 'T', blocks: [{ kind: 'paragraph', sentences }] });
  const sections = [section('Minor {{CITE:f1}}.', 'Major {{CITE:f2}}.'), section('Alone {{CITE:f3}}.')];
  expect(summarise({ brief, sections, facts: all, words: 50 })).toEqual([
    { kind: 'paragraph', sentences: ['Major {{CITE:f2}}.'] },
  ]);
});

it('says a question’s answer once, in the summary, and updates it there', async () => {
  const bundle = (fare) => ({
    task: '- What does a ferry ticket cost?\n- How noisy is the engine?',
    sources: [
      { path: 'fares.md', content: `Ferry tickets are sold on board. A ferry ticket costs $${fare}.` },
      { path: 'engine.md', content: 'The engine is noisy, at 80 dB on deck.' },
    ],
  });
  const report = await reportFolder('embedded');
  await report.write(bundle(12));
  const first = report.markdown();
  expect(first).toContain('## Summary\n\n- A ferry ticket costs $12 [1].');
  expect(first.split('costs $12')).toHaveLength(2);
  await report.update(bundle(15));
  expect(report.markdown()).toBe(first.replaceAll('$12', () => '$15'));
});

it('takes no lone common word for a heading', () => {
  expect(keyPhrases('Intelligence guides the shore charging of HarbourNet')).toEqual(
    expect.arrayContaining(['shore charging', 'HarbourNet']),
  );
  expect(keyPhrases('Intelligence, 参赛')).toEqual([]);
  expect(keyPhrases('Intelligence')).toEqual([]);
});
