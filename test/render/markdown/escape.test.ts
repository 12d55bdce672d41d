import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, it } from 'vitest';
import { escapeInline, escapeLineStart } from '../../../shared/render/markdown/escape.ts';

const pieces = [
  '*',
  '**',
  '_',
  '__',
  '`',
  '[',
  ']',
  '(',
  ')',
  '<',
  '>',
  '!',
  '#',
  '-',
  '+',
  '=',
  '|',
  '~',
  '\\',
  '&amp;',
  '1.',
  '2)',
  ':',
  ' ',
  '\n',
  'a',
  '字',
  '<b>',
  '[3]',
  '---',
];

it('makes any text read as itself', () => {
  const texts = fc
    .array(fc.constantFrom(...pieces), { maxLength: 12 })
    .map((parts) => parts.join('').replace(/\s+/g, ' ').trim());
  fc.assert(
    fc.property(texts.filter(Boolean), (text) => {
      const { children } = fromMarkdown(escapeLineStart(escapeInline(text)));
      expect(children).toMatchObject([{ type: 'paragraph', children: [{ type: 'text', value: text }] }]);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

it('leaves ordinary prose as it is, and breaks up addresses so that they are not linked', () => {
  const prose = 'R&D rose 5% (to $3.2m) in file_name - about ~4 > 3.';
  expect(escapeInline(prose)).toBe(prose);
  expect(escapeInline('https://a.example www.b.example c@d.example')).toBe(
    'https\\://a.example www\\.b.example c\\@d.example',
  );
});
