import { expect, it } from 'vitest';
import { carryFigures } from '../../shared/text/figures.ts';

it.each([
  [
    'Memory tops out at 3,008 MB {{CITE:f12}}.',
    'Up to 3,008 MB.',
    'Up to 10,240 MB.',
    'Memory tops out at 10,240 MB {{CITE:f12}}.',
  ],
  ['It has 12 piers {{CITE:f12}}.', 'There are 12 piers.', 'There are 14 piers.', 'It has 14 piers {{CITE:f12}}.'],
  ['Fares went from £4 to £5.', 'Was £4, now £5.', 'Was £5, now £6.', 'Fares went from £5 to £6.'],
  ['每支129万元。', '价格为129万元/支', '价格为99万元/支', '每支99万元。'],
  ['The pier is long.', 'It is 40 m long.', 'It is 45 m long.', 'The pier is long.'],
])('carries a changed figure into %s', (text, before, after, expected) => {
  expect(carryFigures(text, before, after)).toBe(expected);
});

it.each([
  ['words changed too', 'It costs £4.', 'It costs £4.', 'It no longer costs £5.'],
  ['the text has the figure twice', 'Tea is £4 and cake is £4.', 'Tea is £4.', 'Tea is £5.'],
  ['the source had it twice', 'Cake is £4.', 'Tea is £4, cake £4.', 'Tea is £5, cake £4.'],
  ['the text spells it another way', 'It cost £0.91 million.', 'It cost £910,000.', 'It cost £985,000.'],
])('leaves the edit to a model when %s', (_, text, before, after) => {
  expect(carryFigures(text, before, after)).toBeUndefined();
});
