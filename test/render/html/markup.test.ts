import fc from 'fast-check';
import { expect, test } from 'vitest';
import { h, joined } from '../../../shared/render/html/markup.ts';
import { parsePage } from './dom.ts';

test('any string comes back as the same text, in an element or an attribute', () => {
  const pieces = fc.constantFrom('<', '>', '"', "'", '&', '&amp;', '</p>', '<!--', ' onload=', 'x');
  fc.assert(
    fc.property(fc.string({ unit: pieces, minLength: 1 }), (text) => {
      const { all } = parsePage(h('div', h('p', { title: text }, text)).html);
      expect(all('div *').map((p) => [p.getAttribute('title'), p.textContent])).toEqual([[text, text]]);
    }),
    { seed: 1 },
  );
});

test('absent content and attributes are left out, and zero is not absent', () => {
  const markup = h('details.a.b', { open: true, hidden: false, id: undefined }, null, [false, 0, h('br')]);
  expect(markup.html).toBe('<details class="a b" open>0<br></details>');
  expect(h('p', joined([undefined, 'a', '', 'b'], ', ')).html).toBe('<p>a, b</p>');
});
