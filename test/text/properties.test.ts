import fc from 'fast-check';
import { expect, it } from 'vitest';
import { contentUnits } from '../../shared/text/content.ts';
import { splitSentences } from '../../shared/text/sentences.ts';
import { unitSchema } from '../../shared/text/unit.ts';
import { splitUnits } from '../../shared/text/units.ts';

const RUNS = { seed: 3, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

const PIECES = [
  ...'[]()*_`|\\<>#-.!?:,。“中 \n'.split(''),
  '\n\n',
  '\n- ',
  '\n1. ',
  '|---|',
  '```',
  '[...]',
  '<br>',
  '](x)',
  'Dr. ',
  'The pump',
  'runs',
  '&#55357;',
  '😀',
];
const markdown = fc
  .array(
    fc.oneof(
      { arbitrary: fc.constantFrom(...PIECES), weight: 9 },
      { arbitrary: fc.string({ unit: 'binary', maxLength: 3 }), weight: 1 },
    ),
    { maxLength: 80, size: 'max' },
  )
  .map((pieces) => pieces.join(''));

const WORDS = [
  'pump',
  'the',
  'of',
  'Acme',
  'New York',
  '45 kW',
  'costs',
  'in 2024',
  '(net)',
  'well-known',
  'Dr. Watt',
  'and,',
  '**very cold**',
  '[a guide](https://a.example)',
];
const sentence = fc
  .array(fc.constantFrom(...WORDS), { minLength: 3, maxLength: 20 })
  .map((words) => `The ${words.join(' ')} works.`);
const paragraphs = fc.array(
  fc.array(sentence, { minLength: 1, maxLength: 4 }).map((all) => all.join(' ')),
  { minLength: 1, maxLength: 4 },
);

const texts = (source) => splitUnits(source).map((unit) => unit.text);
const wrap = (text, width) => text.replace(new RegExp(`(.{1,${width}})(?: |$)`, 'g'), '$1\n').trimEnd();

it('gives units that are valid, on one line, in order and inside the source', () => {
  fc.assert(
    fc.property(markdown, (source) => {
      let end = 0;
      for (const unit of splitUnits(source)) {
        unitSchema.parse(unit);
        expect(unit.start).toBeGreaterThanOrEqual(end);
        expect(unit.end).toBeGreaterThan(unit.start);
        expect(unit.text).toMatch(/^[^\n\t]+$/);
        end = unit.end;
      }
      expect(end).toBeLessThanOrEqual(source.length);
      expect(texts(source)).toEqual(expect.arrayContaining(contentUnits(source).map((unit) => unit.text)));
    }),
    RUNS,
  );
});

it('loses no letter between sentences', () => {
  const letters = (text) => text.replace(/\P{L}/gu, '');
  fc.assert(
    fc.property(markdown, (source) => {
      expect(
        splitSentences(source)
          .map(({ start, end }) => letters(source.slice(start, end)))
          .join(''),
      ).toBe(letters(source));
    }),
    RUNS,
  );
});

it('gives the same texts after paragraphs are reflowed or moved', () => {
  fc.assert(
    fc.property(paragraphs, fc.integer({ min: 40, max: 120 }), (all, width) => {
      const changed = all.map((paragraph) => wrap(paragraph, width)).reverse();
      expect(texts(changed.join('\n\n')).sort()).toEqual(texts(all.join('\n\n')).sort());
    }),
    RUNS,
  );
});

// Anything quadratic would run into the test runner's limit.
it.each(['[', '[a](', '*a ', '<a b=', '`', 'A. ', ' ', '中', '[1, '])('gets through a long line of %j', (piece) => {
  const units = splitUnits(`x ${piece.repeat(200_000 / piece.length)} x.`);
  expect(Math.max(...units.map((unit) => unit.text.length))).toBeLessThan(2000);
});
