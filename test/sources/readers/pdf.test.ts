import { describe, expect, test } from 'vitest';
import { column, pdf, rule, type Drawn } from '../../../testkit/build-pdf.ts';
import { sourceOf, sourcesOf } from '../../../testkit/read-bundle.ts';

const textOf = async (...pages: Drawn[][]) => (await sourceOf('a.pdf', pdf(pages))).text;

test('keeps page numbers, and drops running headers and footers', async () => {
  const pages = [410, 520, 630].map((tonnes, index) => [
    { text: `Quay Authority review, page ${index + 1}`, x: 72, y: 40 },
    { text: `The quay handled ${tonnes} tonnes.`, x: 72, y: 80 },
    { text: String(index + 1), x: 300, y: 760 },
  ]);
  const source = await sourceOf('a.pdf', pdf(pages));
  expect(source.text).toBe(
    'The quay handled 410 tonnes.\n\nThe quay handled 520 tonnes.\n\nThe quay handled 630 tonnes.',
  );
  expect(source.parts).toEqual([0, 30, 60].map((start, index) => ({ label: `p. ${index + 1}`, start })));
});

const left = column(
  ['The northern quay reopened in', 'spring after a long closure and', 'has since taken all of the new'],
  50,
  200,
);
const right = column(
  ['traffic that the feeder lines', 'brought in from the two smaller', 'ports further down the coast.'],
  320,
  200,
);

test.each([
  ['a column at a time', [...left, ...right]],
  ['line by line across the page', left.flatMap((line, index) => [line, right[index]!])],
])('reads two columns that were drawn %s', async (_, page) => {
  expect(await textOf(page)).toBe([...left, ...right].map(({ text }) => text).join(' '));
});

test('keeps to the columns where an opening quote hangs into the gutter', async () => {
  const hanging = right.map((line, at) => (at === 1 ? { ...line, x: line.x - 3 } : line));
  expect(await textOf([...left, ...hanging])).toBe([...left, ...right].map(({ text }) => text).join(' '));
});

test('mends a split word and keeps the hyphen of a compound', async () => {
  const lines = ['The port has an inter-', 'national and a well-', 'known deep-sea and deep-', 'sea fishing trade.'];
  expect(await textOf(column(lines, 72, 200))).toBe(
    'The port has an international and a well-known deep-sea and deep-sea fishing trade.',
  );
});

test('keeps a justified line whole, however wide its spaces', async () => {
  const page = [
    ...column(['The new fenders on the north quay did not'], 72, 200),
    { text: 'cut the damage.', x: 72, y: 212 },
    { text: 'The old ones had done so', x: 174, y: 212 },
    ...column(['for ten years, at half of the yearly cost.'], 72, 224),
  ];
  expect(await textOf(page)).toBe(page.map(({ text }) => text).join(' '));
});

/** Pieces of text that follow one another on a line. */
function line(...pieces: (string | [text: string, font: 'Odd' | 'Symbol' | 'SymbolMT'])[]) {
  let x = 72;
  return pieces.map((piece) => {
    const [text, font] = typeof piece === 'string' ? [piece] : piece;
    return { text, font, x: (x += text.length * 6) - text.length * 6, y: 200 };
  });
}
const CLAUSE = line('Dues are paid in 30 45 days.');
const square = (x: number) => ({ operators: `${x} 591 9 9 re S` });
const field = (entries: string) => ({ annotation: `/Subtype/Widget/T(f)/Rect[150 588 164 602]${entries}` });

test.each<[string, Drawn[], string]>([
  ['a minus with no code', line('It moved ', ['G', 'Odd'], '3.5 m.'), 'It moved −3.5 m.'],
  ['a minus drawn as a rule', [...line('It moved  3.5 m.'), rule(126, 197, 131, 197)], 'It moved −3.5 m.'],
  ['an unknown glyph as unreadable', line('The tide moved ', ['F', 'Odd'], '3.5 m.'), 'The tide moved \ufffd3.5 m.'],
  ['the Symbol font', line('Up to 5 ', ['m', 'Symbol'], 'g.'), expect.stringMatching(/^Up to 5 [µμ]g\.$/)],
  ["Word's Symbol font", line('Up to 5 ', ['m', 'SymbolMT'], 'g.'), 'Up to 5 μg.'],
  ['a strike', [...CLAUSE, rule(174, 197, 186, 197)], 'Dues are paid in ~~30~~ 45 days.'],
  [
    "a reviewer's strike",
    [...CLAUSE, { annotation: '/Subtype/StrikeOut/Rect[174 590 186 601]/QuadPoints[174 601 186 601 174 590 186 590]' }],
    'Dues are paid in ~~30~~ 45 days.',
  ],
  ['no strike in an underline', [...CLAUSE, rule(174, 202, 186, 202)], CLAUSE[0]!.text],
  ["no strike in a chart's grid line", [...CLAUSE, rule(20, 197, 500, 197)], CLAUSE[0]!.text],
  ['tick boxes that are glyphs', line(['D', 'Odd'], ' Fuel ', ['E', 'Odd'], ' Water'), '- [ ] Fuel [x] Water'],
  [
    'tick boxes that are drawn',
    [...line('  Fuel    Water'), square(72), square(118), rule(119, 193, 126, 200), rule(119, 200, 126, 193)],
    '- [ ] Fuel\n\n- [x] Water',
  ],
  [
    'a box that is filled in, beside an empty one',
    [...line('  Fuel    Water'), square(72), { operators: '118 591 9 9 re f' }],
    '- [ ] Fuel\n\n- [x] Water',
  ],
  ["a form's text", [...line('Berth:'), field('/FT/Tx/V(12)')], 'Berth: 12'],
  ["a form's ticked box", [...line('Insured:'), field('/FT/Btn/V/On/AS/On')], 'Insured: [x]'],
  ["a form's empty box", [...line('Insured:'), field('/FT/Btn/AS/Off')], 'Insured: [ ]'],
  ['from the right, with its figures', line(['CB', 'Odd'], ' 12.5 ', ['CBA', 'Odd']), 'אבג 12.5 בג'],
  [
    'Korean that wraps within a word',
    column(['항만은 내년에 확', '장을 하기로', '결정했다.'], 72, 200),
    '항만은 내년에 확장을 하기로 결정했다.',
  ],
  [
    'spaced-out type as one word',
    [{ operators: '3 Tc' }, { text: 'DUES 2031', x: 72, y: 200, font: 'Helvetica' }],
    'DUES 2031',
  ],
])('reads %s', async (_, page, text) => {
  expect(await textOf(page)).toEqual(text);
});

test.each([
  ['white', '1 g', '', false],
  ['drawn without ink', '3 Tr', '', false],
  ['painted over', '', '60 550 200 30 re f', false],
  ['white on black', '60 550 200 30 re f 1 g', '', true],
])('text that is %s is read only if it shows', async (_, before, after, shows) => {
  const page = [...CLAUSE, { operators: before }, { text: 'Waived.', x: 72, y: 230 }, { operators: after }];
  expect(await textOf(page)).toBe(CLAUSE[0]!.text + (shows ? '\n\nWaived.' : ''));
});

const BODY = column(['The board met in May and agreed to the plan.'], 72, 260);
const LARGE = { text: 'Dredging plan', x: 72, y: 220, size: 20 };

test.each<[string, Drawn[], string, string]>([
  ['the largest type', [{ text: 'OWNER', x: 72, y: 150, size: 13 }, LARGE], '', 'Dredging plan'],
  ["the page's, not the template's", [LARGE], 'Memo template', 'Dredging plan'],
  ["the file's, if the page has none", [], 'Minutes for May', 'Minutes for May'],
  ['a first line, not an identifier', [{ ...LARGE, size: 10 }], 'DOC20417', 'Dredging plan'],
])('the title is %s', async (_, top, stated, title) => {
  expect((await sourceOf('a.pdf', pdf([[...top, ...BODY]], { title: stated }))).title).toBe(title);
});

test('keeps a note mark out of the number before it', async () => {
  const page = [
    { text: 'It opened in 2021', x: 72, y: 200 },
    { text: '4', x: 174, y: 196, size: 6 },
  ];
  expect(await textOf(page)).toBe('It opened in 2021[4]');
});

test('reads Chinese in a font that is not embedded, with no space at a wrap', async () => {
  expect(await textOf(column(['北码头去年的吞吐', '量增长了一成。'], 72, 200))).toBe('北码头去年的吞吐量增长了一成。');
});

describe('vertical Chinese', () => {
  const COLUMNS = ['北码头去年的吞吐量增长', '了一成。南码头的吞吐量', '没有变化。'];
  const xOf = (at: number) => 300 - at * 16;

  test('is read down each column, from the right, and text that runs across stays', async () => {
    const glyphs = COLUMNS.flatMap((line, at) =>
      Array.from(line, (text, place) => ({ text, x: xOf(at), y: 200 + place * 10 })),
    );
    const page = [...column(['Port news'], 72, 150), ...glyphs, ...column(['Ends here.'], 72, 400)];
    expect(await textOf(page)).toBe(`Port news\n\n${COLUMNS.join('')}\n\nEnds here.`);
  });

  test('may be in a font that itself writes downwards', async () => {
    const across = pdf([COLUMNS.map((text, at) => ({ text, x: xOf(at), y: 200 }))]);
    const down = Buffer.from(Buffer.from(across).toString('latin1').replace('UniGB-UCS2-H', 'UniGB-UCS2-V'), 'latin1');
    expect((await sourceOf('a.pdf', down)).text).toBe(COLUMNS.join(''));
  });
});

const LOCK = `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'ab'.repeat(32)}>/U<${'cd'.repeat(32)}>>>`;

test.each([
  [/^empty/, pdf([[], []])],
  [/^encrypted/, pdf([column(['Secret.'], 72, 200)], { trailer: LOCK })],
  [/^corrupt/, Buffer.from('%PDF-1.4 and then nothing')],
])('fails with the reason %s', async (reason, bytes) => {
  expect(await sourcesOf('a.pdf', bytes)).toMatchObject([
    { status: 'failed', location: 'a.pdf', reason: expect.stringMatching(reason) },
  ]);
});
