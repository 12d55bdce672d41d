import { expect, test } from 'vitest';
import { requireReadable } from '../../shared/sources/require-readable.ts';
import { source } from './sample-source.ts';

const [good, empty] = [source('a.md', 'Two quays.'), source('b.md', '')];

test('refuses a bundle with nothing readable, naming each cause', () => {
  expect(() => requireReadable([], {})).toThrow(/no sources/);
  expect(() => requireReadable([empty], {})).toThrow(/no readable source:\n {2}b\.md: empty/);
});

test('a failure is fatal only when strict', () => {
  expect(() => requireReadable([good, empty], {})).not.toThrow();
  expect(() => requireReadable([good, empty], { strict: true })).toThrow(/1 of 2 sources failed:\n {2}b\.md/);
});
