import { expect, test } from 'vitest';
import { neighbours, passage, quotedRows } from '../../../shared/render/html/passages.ts';
import { parsePage } from './dom.ts';

function shown(text, ...quotes) {
  const spans = quotes.map((quote) => ({ start: text.indexOf(quote), end: text.indexOf(quote) + quote.length }));
  return passage(text, spans).html.replace(/<\/?blockquote[^>]*>/g, '');
}

test.each([
  ['markup', 'A [b](http://x.example). **C** d.[2] E\nf.', '**C** d.[2]', 'A b. <mark>C d.</mark> E f.'],
  ['list items', 'Kinds:\n\n- One\n- Two\n- Three', 'Two', 'One\n<mark>Two</mark>\nThree'],
  ['other sections', 'Far.\n\n## Here\n\nNear.\n\n## There\n\nFar.', 'Near.', '<mark>Near.</mark>'],
  ['a table nearby', 'Fares rose.\n\n| a | b |\n| - | - |\n| 1 | 2 |', 'Fares rose.', '<mark>Fares rose.</mark>'],
  ['other paragraphs', 'Far.\n\nA. B.\n\nC.\n\nFar.', 'B.', 'A. <mark>B.</mark>\nC.'],
  ['an underlined heading', 'Far\n=====\nA. B.', 'B.', 'A. <mark>B.</mark>'],
  ['rows with no header', '| a | 1 |\n| b | 2 |\n| c | 3 |', '| b | 2 |', '<mark>b · 2</mark>'],
  ['Chinese', '甲到了。乙走了。丙来了。', '乙走了。', '甲到了。<mark>乙走了。</mark>丙来了。'],
])('a quote reads cleanly amid %s', (_, text, quote, expected) => {
  expect(shown(text, quote)).toBe(expected);
});

test('long surroundings are cut between words, never inside a character or a link', () => {
  expect(shown(`${'before '.repeat(500)}Quote. ${'after '.repeat(500)}`, 'Quote.')).toMatch(
    /^… (before ){20,25}<mark>Quote.<\/mark>( after){25,30} …$/,
  );
  expect(shown(`${'😀'.repeat(300)}Quote.${'😀'.repeat(300)}`, 'Quote.')).not.toMatch(/\p{Cs}/u);
  const link = `[label](https://x.example/${'y'.repeat(2000)})`;
  expect(shown(`${link} one. Quote. Two ${link}`, 'Quote.')).toBe('one. <mark>Quote.</mark> Two label');
});

test('quotes that lie close are one passage, and a repeated one is shown once', () => {
  const [a, b, far] = [0, 20, 900].map((start) => ({ start, end: start + 10 }));
  expect(neighbours([far, b, a, { ...a }])).toEqual([[a, b], [far]]);
  expect(shown('One. Two. Three.', 'One.', 'Three.')).toBe('<mark>One.</mark> Two. <mark>Three.</mark>');
});

test('a wide row is turned on its side, each cell beside its column', () => {
  const { texts } = parsePage(quotedRows([{ columns: ['A', 'B', 'C', 'D'], cells: ['1', '2', '3', '4'] }]).html);
  expect(texts('tr')).toEqual(['A1', 'B2', 'C3', 'D4']);
});
