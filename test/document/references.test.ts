import { describe, expect, it } from 'vitest';
import { claimsOf } from '../../shared/audit/claims.ts';
import { parseReferences } from '../../shared/document/references/index.ts';
import { readMarkdown } from '../../shared/document/read/index.ts';

const A = 'https://a.example/one';
const B = 'https://b.example/two';
const C = 'https://c.example/three';
const LIST = `\n\n## References\n\n[1] One. ${A}\n[2] Two. ${B}\n[3] Three. ${C}\n`;

/** Each claim's text, and the addresses or file names that it cites. */
function read(markdown: string) {
  const parsed = readMarkdown(markdown);
  return claimsOf(parsed).map((claim) => [
    claim.text,
    ...claim.citedEntries.map((entry) => parsed.references[entry]!.url ?? parsed.references[entry]!.title),
  ]);
}

describe('reference lists', () => {
  const body = 'The tide gauge rose again [1]. The pier was closed for repair [4].\n\n';
  const expected = [
    ['The tide gauge rose again.', A],
    ['The pier was closed for repair.', B],
  ];

  it.each([
    ['bracketed numbers with a gap', `## Sources\n[1] ${A}\n[4] ${B}`],
    ['numbered links', `**Works cited**\n\n1. [One](${A})\n4. [Two](${B} "title")`],
    ['addresses in bare brackets', `References:\n1. One: [${A}]\n4. Two: [${B}]`],
    ['addresses in angle brackets', `### 参考文献\n1\\. One, <${A}>\n4\\. Two, <${B}>`],
    ['the address on the next line', `[1] [2] One\n${A}\n[3] [4] Two\n${B}`],
    ['each address twice', `[1] ${A}\n\n${A}\n\n[4] ${B}\n\n${B}`],
    ['the number inside the link', `## Quellen\n\n[1\\. One](${A})\n\n[4\\. Two](${B})`],
    ['bulleted numbers', `## 5. Sources\n- [1] [One](${A})\n- [4] [Two](${B})`],
    ['linked numbers', `## Sources\n[[1]](${A}) One\n\n[[4]](${B}) Two`],
    ['link definitions', `[1]: ${A} "One"\n[4]: ${B}`],
    ['a table', `## Sources\n| No. | Title | URL |\n|---|---|---|\n| 1 | One | ${A} |\n| 4 | Two | ${B} |`],
    ['groups', `## References\n### Papers\n[1] ${A}\n### News\n[4] ${B}`],
    ['a heading in an unknown language', `## Lähteet\n1. One. ${A}\n4. Two. ${B}`],
    ['nested addresses', `## References\n1. One\n   - URL: ${A}\n4. Two\n   - URL: ${B}`],
    ['an entry that wraps', `## References\n[1] Holt, K. Gauges of the\nnorthern coast. 2020.\n${A}\n[4] Two.\n${B}`],
    ['the same list twice', `## Key citations\n- [One](${A})\n- [Two](${B})\n\n## References\n[1] ${A}\n[4] ${B}`],
    ['Windows line ends', `## Sources\r\n\r\n[1] ${A}\r\n[4] ${B}\r\n`],
  ])('reads %s', (_, list) => {
    expect(read(body + list)).toEqual(expected);
    expect(parseReferences(body + list).references).toHaveLength(2);
  });

  it('keeps the text after a list as claims', () => {
    const markdown = `The tide gauge rose again [1].${LIST}\nThe pier was closed in March, 2021.\n\n## Appendix\n\nThe quay is made of granite [2].`;
    expect(read(markdown).slice(1)).toEqual([
      ['The pier was closed in March, 2021.'],
      ['The quay is made of granite.', B],
    ]);
  });

  it('resolves a mark by the next list when the numbering restarts', () => {
    const markdown = `The tide gauge rose again [1].\n\nSources\n[1] ${A}\n\n## Piers\n\nThe pier was closed for repair [1].\n\nSources\n[1] ${B}`;
    expect(read(markdown)).toEqual(expected);
  });

  it('does not take a section on sources of income, or a last list of cited claims, for references', () => {
    const markdown = `## Sources\n\n- Mooring fees bring in the most\n- Fuel sales come a close second\n\n## Findings\n\n- The tide gauge rose again ([One](${A})).\n- The pier was closed for repair ([Two](${B})).`;
    expect(parseReferences(markdown).listed).toBe(0);
    expect(read(markdown)).toHaveLength(4);
  });

  it('takes the last address of an entry whose title mentions one, with its brackets', () => {
    const { references } = parseReferences(`## References\n[1] Why ${A} closed. https://w.example/Pier_(structure).`);
    expect(references).toEqual([{ numbers: [1], title: `Why ${A} closed`, url: 'https://w.example/Pier_(structure)' }]);
  });

  it('reads blocks that name files', () => {
    const markdown =
      'Text.\n\n## Sources\n**Source** 1\n\nAn answer [7].\n\nCITATION:\na.pdf,b.pdf,a.pdf\n\n**Source** 2\n\nc.pdf';
    const { references, unresolved } = parseReferences(markdown);
    expect([references.map(({ title }) => title), unresolved]).toEqual([['a.pdf, b.pdf', 'c.pdf'], []]);
  });
});

describe('marks', () => {
  it.each([
    [' [1][2].', A, B],
    ['.[1, 3]', A, C],
    [' [1-3].', A, B, C],
    [' [1], [3].', A, C],
    [' \\[2\\].', B],
    [' [[2]].', B],
    [' [2, p. 14].', B],
    ['[^2].', B],
    ['【2】.', B],
    ['【2†L4-L9】.', B],
    [' [cite: 1, 2].', A, B],
    [' (Source 3).', C],
    [' <sup>1,2</sup>.', A, B],
    ['<sup>[3]</sup>.', C],
    ['.¹', A],
    ['.3', C],
    [' [[2]](#ref-2).', B],
    [` [2](${B}).`, B],
    [` ([Holt, 2020](${A}); [Two](${B}#:~:text=pier)).`, A, B],
    [` \\[[Holt' 2020-01-01](${A})\\].`, A],
    [` (Source: ${B}).`, B],
    [`. [Two](http://www.b.example/two/?utm_source=x)`, B],
    [' <qwen:cite id="id_1, id_3">The gauge went up. It did.</qwen:cite>.', A, C],
    [' (tides 2020.pdf, p. 3).', 'tides 2020.pdf'],
    [' [Source: notes.md].', 'notes.md'],
    ['【4:0†tides.docx】.', 'tides.docx'],
  ])('reads %s', (mark, ...cited) => {
    expect(read(`The tide gauge rose again${mark} Nobody had expected the rise.${LIST}`)).toEqual([
      ['The tide gauge rose again.', ...cited],
      ['Nobody had expected the rise.'],
    ]);
  });

  it('keeps the words of a link that is part of its sentence', () => {
    expect(read(`The council bought [the old pier](${A}) in May.`)).toEqual([
      ['The council bought the old pier in May.', A],
    ]);
  });

  it('resolves named footnotes, reference links and author-year marks', () => {
    const markdown = `The tide gauge rose again.[^tide] The [pier][p] was closed for repair. The quay is made of granite (Holt et al., 2020).\n\n[^tide]: ${A}\n[p]: ${B}\n\n## Bibliography\n\nHolt, K. (2020). Quays. ${C}`;
    expect(read(markdown)).toEqual([
      ['The tide gauge rose again.', A],
      ['The pier was closed for repair.', B],
      ['The quay is made of granite.', C],
    ]);
  });

  it('finds no citation in code, images, formulas, years, intervals or powers', () => {
    const markdown = `Use \`rows[1]\` here. ![chart](${A}) The act [2019] passed. Values lie in [0, 1] and $x[2]$. It covers 40 m² or 10<sup>3</sup> feet (see README.md). Version 2.1 is out.\n\n\`\`\`\nlist[3]\n[1] ${C}\n\`\`\`${LIST}`;
    expect(parseReferences(markdown)).toMatchObject({ citations: [], listed: 3, unresolved: [] });
  });

  it('lists the marks that lead nowhere', () => {
    const markdown = `It rose [9][1]. It fell [^x]. It held \ue200cite\ue202turn0search2\ue201.${LIST}`;
    expect(parseReferences(markdown).unresolved).toEqual(['9', 'x', 'turn0search2']);
  });
});

describe('claims', () => {
  it('lets a citation at the end of a paragraph cover it, unless the paragraph cites as it goes', () => {
    const markdown = `The tide gauge rose again. The pier was closed for repair [1].\n\nThe quay is made of granite [2]. The crane is painted green. The ferry runs on Sundays [3].${LIST}`;
    expect(read(markdown).map(([, ...cited]) => cited)).toEqual([[A], [A], [B], [], [C]]);
  });

  it('lets the citation after a quotation cover all of it', () => {
    const markdown = `The crane is painted green. “The gauge rose again. We closed the pier.” [1] The ferry runs on Sundays [3].${LIST}`;
    expect(read(markdown).map(([, ...cited]) => cited)).toEqual([[], [A], [A], [C]]);
  });

  it('lets a lead, or a source line, cover its list or table', () => {
    const markdown = `Works planned [1]:\n\n- A new crane for the quay\n\n| Pier | Length |\n|---|---|\n| North | 40 m |\n\nSource: [Two](${B})${LIST}`;
    expect(read(markdown)).toEqual([
      ['Works planned:', A],
      ['A new crane for the quay', A],
      ['Pier: North; Length: 40 m', B],
    ]);
  });

  it('gives a row its columns, and drops the cell that only cites', () => {
    expect(read(`| Pier | Length | Source |\n|---|---|---|\n| North | 40 m | [One](${A}) |`)).toEqual([
      ['Pier: North; Length: 40 m', A],
    ]);
  });

  it('leaves out questions, list labels and the lines of a bibliography', () => {
    const works = ['Holt', 'Imre', 'Jun'].map((name) => `- ${name}, K. Tides. Coastal Studies 4, 11–19 (2020).`);
    expect(
      read(`# Harbour\n\nWhy did the gauge rise?\n\nMain causes:\n\n## Reading on tides\n\n${works.join('\n')}`),
    ).toEqual([]);
  });

  it('spans each sentence with its marks', () => {
    const markdown = `潮位再次上升了很多[1]。码头因维修而关闭了。[2]\n\n[One](${A}) says that it rose.[3]Nobody had expected the rise.${LIST}`;
    const claims = claimsOf(readMarkdown(markdown));
    expect(claims.map(({ start, end }) => markdown.slice(start, end))).toEqual([
      '潮位再次上升了很多[1]。',
      '码头因维修而关闭了。[2]',
      `[One](${A}) says that it rose.[3]`,
      'Nobody had expected the rise.',
    ]);
  });
});

describe('citations by author, key or round brackets', () => {
  const works = `\n\n## References\n\n1. Oduya, P. (2019). Tides. ${A}\n2. Marsh, L. and Vey, T. (2022a). Piers. ${B}\n3. Marsh, L. (2022b). Quays. ${C}\n`;

  it.each([
    ['Oduya (2019) saw the gauge rise.', ['Oduya saw the gauge rise.', A]],
    ['As Marsh and Vey (2022a, pp. 4–6) say, it rose.', ['As Marsh and Vey say, it rose.', B]],
    ['In Marsh’s (2022b) survey it rose.', ['In Marsh’s survey it rose.', C]],
    ['The gauge rose (Oduya2019 pages 7-9, Marsh2022b pages 1-1).', ['The gauge rose.', A, C]],
    ['The gauge rose [ID:1][ID: 3].', ['The gauge rose.', A, C]],
    ['The gauge rose [see @oduya2019tides, p. 2; @marsh2022b].', ['The gauge rose.', A, C]],
    ['Oduya [2019] saw the gauge rise.', ['Oduya saw the gauge rise.', A]],
    ['As @oduya2019 says, it rose.', ['As @oduya2019 says, it rose.', A]],
    ['Follow @harbour2019 for tickets @2 each.', ['Follow @harbour2019 for tickets @2 each.']],
    ['The gauge rose (1, 3).', ['The gauge rose.', A, C]],
    ['It needs (1) dredging and (2) lighting.', ['It needs (1) dredging and (2) lighting.']],
    ['It follows from equation (2).', ['It follows from equation (2).']],
    ['The Storm (2019) broke the pier.', ['The Storm (2019) broke the pier.']],
    ['Write to us [pier@a.example] today.', ['Write to us [pier@a.example] today.']],
  ])('reads %s', (text, claim) => expect(read(text + works)).toEqual([claim]));

  it('keeps a key that the list lacks as a mark that leads nowhere', () => {
    expect(parseReferences(`The gauge rose [@nobody2001].${works}`).unresolved).toEqual(['@nobody2001']);
  });

  it('does not take short paragraphs that each end in their source for a list', () => {
    expect(read(`The gauge rose again (Source: ${A}).\n\nThe pier was closed (Source: ${B}).`)).toHaveLength(2);
  });

  it.each(['\n', '\n\n'])('takes an address under a paragraph for its citation (%j)', (gap) => {
    const markdown = `The gauge rose again. It has not fallen.${gap}Source URL: ${A}\n\nThe pier was closed.${gap}**URL:** <${B}>\n`;
    expect(read(markdown)).toEqual([
      ['The gauge rose again.', A],
      ['It has not fallen.', A],
      ['The pier was closed.', B],
    ]);
    expect(read(markdown.replace('Source ', '').replace(/[<>]/g, ''))).toEqual(read(markdown));
  });
});
