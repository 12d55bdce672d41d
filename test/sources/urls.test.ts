import { expect, test } from 'vitest';
import { canonicalUrl, sitePrefix } from '../../shared/sources/urls.ts';

test.each([
  ['http://WWW.Port.example/quays/?utm_source=x&fbclid=1#:~:text=two', 'https://port.example/quays'],
  ['https://port.example/q?b=2&a=1', 'www.port.example/q?a=1&b=2'],
  ['https://port.example/%E7%A0%81%E5%A4%B4', 'https://port.example/码头'],
  ['https://arxiv.org/pdf/2401.00001.pdf', 'https://arxiv.org/abs/2401.00001'],
])('%s is %s', (a, b) => expect(canonicalUrl(a)).toBe(canonicalUrl(b)));

test.each([
  ['https://port.example/q?id=1', 'https://port.example/q?id=2'],
  ['https://git.example/file?ref=main', 'https://git.example/file?ref=old'],
  ['https://port.example/Quays', 'https://port.example/quays'],
  ['https://port.example/#/north', 'https://port.example/#/south'],
  ['https://arxiv.org/abs/2401.00001v1', 'https://arxiv.org/abs/2401.00001v2'],
])('%s is not %s', (a, b) => expect(canonicalUrl(a)).not.toBe(canonicalUrl(b)));

test('a path stays as it is', () => expect(canonicalUrl('docs/Plan #2.md')).toBe('docs/Plan #2.md'));

test('a site prefix is the host and two segments', () => {
  expect(sitePrefix('https://www.stats.example/trade/ports/2025/q1?x=1')).toBe('stats.example/trade/ports');
});
