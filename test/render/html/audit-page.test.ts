import { describe, expect, test } from 'vitest';
import { renderAuditPage } from '../../../shared/render/html/audit-page.ts';
import { auditOf, evidence, ferryAudit, hostileAudit } from '../samples.ts';
import { parsePage } from './dom.ts';

const pageOf = (audit) => parsePage(renderAuditPage(audit));

describe('an audit', () => {
  const { texts } = pageOf(ferryAudit());

  test('marks each claim with a symbol of its own verdict', () => {
    expect(texts('.audited .sign')).toEqual(['✓', '≈', '⇄', '✕', '?']);
  });

  test('lists the worst first, with evidence and the right citation', () => {
    expect(texts('#review .statement').map((text) => text.split(' ')[0])).toEqual([
      'The',
      'Dogs',
      'Sailings',
      'Nobody',
    ]);
    expect(texts('#review .passage')[0]).toBe('It was a wet year. The ferry carried 120,000 riders.');
    expect(texts('#review .note.odd')).toEqual(['Cite [2] instead of [1].']);
    expect(texts('#review .cited').at(-1)).toBe('It cites [2] Title of census');
    expect(texts('.outcome')).toEqual(['Claims that need review: 4 of 5.']);
  });

  test('gives each rate with its counts, and a rate over nothing as n/a', () => {
    expect(texts('.rate').map(parseFloat)).toEqual([40, NaN, NaN, 20, NaN, 50, NaN, NaN]);
    expect(texts('.rate')[1]).toBe('n/a');
    expect(texts('.metrics small')[0]).toBe('For 2 of 5 claims of fact, the sources give no support. hall');
  });

  test('shows omitted facts, contradictions and notes', () => {
    expect(texts('#omissions mark')).toEqual(['The outer loop costs €5.']);
    expect(texts('#contradictions .statement')).toEqual([
      'The ferry carried 210,000 riders [1].',
      'Nobody rode it [2].',
    ]);
    expect(texts('#scores .note')).toEqual(['Recall was measured on two facts.']);
  });
});

test.each([
  ['emphasis', 'A. **Bold** b *c*. D.', '**Bold** b *c*.', 'Bold b c.'],
  ['half of an emphasis', '**A. B** c. D.', 'B** c.', 'B c.'],
  ['escapes and entities', 'A \\[1\\] &mdash; &amp; b. C\\_d e. F.', 'C\\_d e.', 'C_d e.'],
  ['a wrapped quotation', '> A b\n> c. D e\n> f. G.', 'D e\n> f.', 'D e\nf.'],
  ['CRLF line ends', 'A b\r\nc d\r\ne. F g. H.', 'F g.', 'F g.'],
  ['a closing link', 'A. B [c](https://x.example) D.', 'B [c](https://x.example)', 'B c'],
  ['a bare address', 'See www.x.example, (a@b.example). B c. D.', 'B c.', 'B c.'],
  ['a table row', '| A | B |\n| - | - |\n| c | d |\n| e | f |', '| c | d |', 'cd'],
  ['a footnote and a tag', 'A[^n] b<sup>2</sup>. C.\n\n[^n]: Note', 'A[^n] b<sup>2</sup>.', 'A[n] b2.'],
  ['a block of HTML', '<div>\nA b. C d.\n</div>', 'C d.', 'C d.'],
])('a claim is marked exactly, amid %s', (_, markdown, span, expected) => {
  const { all, texts } = pageOf(auditOf(markdown, [[span]]));
  expect(texts('.audited span[data-panel]').join('')).toBe(expected);
  expect(all('.audited :is(p, td) .sign')).toHaveLength(1);
  expect(all('a a')).toEqual([]);
});

test('a claim under thousands of quotation marks is still marked', () => {
  const { texts } = pageOf(auditOf(`${'>'.repeat(5000)} A b.`, [['A b.']]));
  expect(texts('.audited span[data-panel]')).toEqual(['A b.']);
});

test('claims that share a sentence share a panel, and the sentence takes the worst verdict', () => {
  const claims = [
    ['A and b.', { text: 'A.' }],
    ['A and b.', { text: 'B.', verdict: 'unsupported' }],
  ];
  const { texts } = pageOf(auditOf('A and b.', claims));
  expect(texts('.audited .sign')).toEqual(['✕']);
  expect(texts('#evidence-c1 .claim-text')).toEqual(['A.', 'B.']);
});

test.each([
  [{ verdict: 'unjudged' }, 1],
  [{ doubtful: true }, 1],
  [{ citedRefs: [], citedEntries: [], unresolved: ['[9]'] }, 1],
  [{ citedRefs: [], citedEntries: [] }, 0],
])('a claim with %j makes a review list of %i', (details, length) => {
  expect(pageOf(auditOf('A b.', [['A b.', details]])).all('#review li')).toHaveLength(length);
});

test('a supporting source that the report does not list is named by its title', () => {
  const claim = ['A b.', { misattributed: true, evidence: [evidence('census', 'A b.')] }];
  const { texts } = pageOf(auditOf('A b.', [claim], { references: ferryAudit().references.slice(0, 1) }));
  expect(texts('#review .note')).toEqual(['Cite “Title of census” instead of [1].']);
});

test('a quoted row is shown under its header', () => {
  const row = { columns: ['Route', 'Fare'], cells: ['Outer', '€5'] };
  const claim = ['A b.', { evidence: [evidence('annual', '| Outer | €5 |', { row })] }];
  expect(pageOf(auditOf('A b.', [claim])).texts('#evidence-c1 tr')).toEqual(['RouteFare', 'Outer€5']);
});

test('hostile text stays text', () => {
  const { all, texts } = pageOf(hostileAudit());
  expect(all('script')).toHaveLength(1);
  expect(all('img, iframe, a[href]:not([href^="#"]):not([href^="http"])')).toEqual([]);
  expect(texts('.audited')[0]).toContain('<script>document.body.dataset.hacked = 1</script>');
});

test('a Chinese report gets Chinese labels', () => {
  expect(pageOf(auditOf('渡轮去年载客十二万人次。', [])).texts('.outcome')).toEqual(['报告中没有可核查的论断。']);
});

test('lists the claims that were not confirmed apart, and gives no advice on their citations', () => {
  const unsure = { unconfirmed: true, evidence: [evidence('census', 'Dogs travel at no charge.')] };
  const claims = [
    ['Pets are welcome [1].', { ...unsure, misattributed: true }],
    ['Fares are modest [1].', { ...unsure, verdict: 'unsupported' }],
    ['The pier is new [1].', { verdict: 'partial', doubtful: true }],
  ];
  const { texts } = pageOf(auditOf(claims.map(([span]) => span as string).join(' '), claims));
  expect(texts('#review .statement')).toEqual(['The pier is new [1].']);
  expect(texts('#unconfirmed-claims .verdict .tag')).toEqual(['~ Not confirmed', '~ Not confirmed']);
  expect(texts('.note.odd')).toEqual([]);
  expect(texts('.outcome')).toEqual(['Claims that need review: 1 of 3. Another 2 could not be confirmed.']);
});
