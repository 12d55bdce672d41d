import { expect, it } from 'vitest';
import { flipsNegation } from '../../../../shared/engines/embedded/judge/negation.ts';

it.each([
  ['The main cause is not thick fog.', 'Thick fog remains the main cause.', true],
  ['The drug reduces pain.', "The drug doesn't reduce pain.", true],
  ['It is not cheap and not fast.', 'It is not cheap, but it is fast.', true],
  ['该保险不覆盖细胞治疗。', '该保险覆盖细胞治疗。', true],
  ['The ferry is fast.', 'The ferry is fast, though not cheap.', false],
  ['The drug is safe.', 'The drug is safe, though not safe for children.', false],
  ['It is fast.', 'It is not only fast but cheap.', false],
  ['No evidence was found.', 'They did not find evidence.', false],
  ['该保险覆盖细胞治疗。', '该保险不仅覆盖细胞治疗。', false],
])('compares "%s" with "%s"', (a, b, flips) => {
  expect([flipsNegation(a, b), flipsNegation(b, a)]).toEqual([flips, flips]);
});
