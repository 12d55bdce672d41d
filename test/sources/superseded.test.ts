import { expect, test } from 'vitest';
import { markSuperseded } from '../../shared/sources/superseded.ts';
import { source } from './sample-source.ts';

const BODY = 'The fee is $5 a tonne.';
const marked = (...sources: ReturnType<typeof source>[]) =>
  markSuperseded(sources)
    .filter(({ superseded }) => superseded)
    .map(({ location }) => location);

test.each([
  ['archive/fees.md', BODY],
  ['docs/_Superseded/fees.md', BODY],
  ['fees_OLD.docx', BODY],
  ['fees-2023-superseded.md', BODY],
  ['已废止/收费.md', BODY],
  ['a.md', BODY, '[Withdrawn] Harbour fees'],
  ['a.md', BODY, 'Harbour fees (superseded)'],
  ['a.md', BODY, '港口收费办法（已废止）'],
  ['a.md', `# Fees\n\n**Status:** Superseded\n\n${BODY}`],
  ['a.md', `---\ntitle: Fees\nowner: Board\nteam: Port\nstatus: archived\n---\n${BODY}`],
  ['a.md', `# Fees\n\n> **SUPERSEDED** by the 2025 schedule.\n\n${BODY}`],
  ['a.md', `ARCHIVED — do not use\n\n${BODY}`],
  ['a.md', `# Fees\n\nNote: this fee schedule has been replaced by a newer one.\n\n${BODY}`],
  ['a.md', `This guidance was withdrawn on 3 May 2024.\n\n${BODY}`],
  ['a.md', `# 收费办法\n\n本办法已于2024年1月1日废止。`],
  ['a.md', `# 收费办法\n\n【有效性】失效`],
])('%s is superseded: %j %j', (location, text, title?) => {
  expect(marked(source(location, text, title))).toEqual([location]);
});

test.each([
  ['https://arxiv.org/abs/2401.00001', BODY],
  ['https://blog.example/archives/2024/fees', BODY],
  ['https://news.example/archive/fees', BODY],
  ['Archive.zip/fees.md', BODY],
  ['why-coal-is-obsolete.md', BODY, 'Why coal is obsolete'],
  ['obsolete-parts.md', BODY, 'Obsolete parts in stock'],
  ['a.md', 'Steam was superseded by diesel. The bid was withdrawn.'],
  ['a.md', 'Archived records are kept for seven years.'],
  ['a.md', '# Fees\n\nStatus: current\n\nSuperseded by: none'],
  ['a.md', '# Fees\n\nSuperseded by:\n\nText.'],
  ['a.md', '# Fees\n\nThis policy supersedes all earlier ones.'],
  ['a.md', '| Bid | Status | Sum |\n| --- | --- | --- |\n| Withdrawn | Withdrawn | 5 |'],
  ['a.md', '# Bids\n\n## Elm Works\n\nThey bid $5 million.\n\n- Status: withdrawn'],
  ['a.md', '本办法自发布之日起施行，原办法同时废止。'],
])('%s is not: %j %j', (location, text, title?) => {
  expect(marked(source(location, text, title))).toEqual([]);
});

test.each([
  'This schedule supersedes the 2023 Harbour Fees.',
  '**Supersedes:** HF-23-01',
  'This document replaces fees-23.md.',
  'It supersedes all previous versions.',
  'This policy supersedes the 2023 edition.',
])('a source is superseded by one that says %j', (notice) => {
  const old = source('fees-23.md', `Document no: HF-23-01\n\n${BODY}`, 'Harbour Fees 2023');
  const other = source('pilots.md', BODY, 'Pilot Fees 2023');
  expect(marked(old, other, source('fees-25.md', notice, 'Harbour Fees 2025'))).toEqual(['fees-23.md']);
});

test('a Chinese notice names what it repeals', () => {
  expect(
    marked(
      source('a.md', BODY, '港口收费暂行办法'),
      source('b.md', '本办法自即日起施行，《港口收费暂行办法》同时废止。', '港口收费办法'),
    ),
  ).toEqual(['a.md']);
});

test.each([
  'This notice replaces section 3 of the Harbour Fees.',
  'The new crane replaces two old ones, as Harbour Fees explains.',
  'Date: 2020-01-01\n\nThis notice replaces the Harbour Fees.',
])('%j supersedes nothing', (notice) => {
  expect(
    marked(source('a.md', `Date: 2024-01-01\n\n${BODY}`, 'Harbour Fees'), source('b.md', notice, 'Notice')),
  ).toEqual([]);
});
