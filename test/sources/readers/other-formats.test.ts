import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { partAt } from '../../../shared/sources/source.ts';
import {
  captions,
  epub,
  mhtml,
  notebook,
  odp,
  odt,
  oldPresentation,
  oldWordFile,
  rtf,
} from '../../../testkit/build-documents.ts';
import { sourceOf, sourcesOf } from '../../../testkit/read-bundle.ts';

describe('binary files that LibreOffice saved', () => {
  const saved = (name: string) => sourcesOf(name, readFileSync(new URL(`fixtures/${name}`, import.meta.url)));

  test('Word 97', async () => {
    expect((await saved('survey.doc'))[0]!.text.split('\n\n')).toEqual(
      expect.arrayContaining([
        'The tank holds 10^6 litres at 40 N/mm^2 of CO2.',
        // A hidden sentence lies between these two.
        'The fee is ~~£70~~ £50. Old ~~£90~~ gone.',
        'The dose is 5 μg and 7 μg ± 1.',
        '- [ ] Legacy off',
        '- [x] Legacy on',
        'Minus -5 and tracked 12.',
      ]),
    );
  });

  test('Word 97, where named styles hide, raise and strike', async () => {
    expect((await saved('styles.doc'))[0]!.text.split('\n\n')).toEqual([
      'The tank holds 10^6 litres.',
      'The fee is ~~£70~~ £50.',
      // A hidden paragraph lies between these two.
      '~~Dogs go free.~~',
      // The 2 has the raised style, and is lowered again by hand.
      'Berth 12 is open.',
    ]);
  });

  test('PowerPoint 97', async () => {
    const [deck, hidden] = await saved('deck.ppt');
    expect(deck!.text).toMatch(
      /^## Title 0\n\nHolds 10\^6 .*\n\n\| Quay \| Calls \|\n.*\n\| North \| 40 \|\n\nNote zero\n\n## Title 2/,
    );
    expect(deck!.parts.map(({ label }) => label)).toEqual(['slide 1', 'slide 3', 'slide 4']);
    expect(hidden).toMatchObject({ location: 'deck.ppt#slide-2', reason: 'hidden slide' });
  });

  test('Excel 97', async () => {
    expect((await saved('fees.xls'))[0]!.text.split('\n').slice(2)).toEqual([
      '| Quay | 500 | 25% |',
      '| Struck | ~~£1,300~~ | 0.5 |',
      '| Rich | ~~70~~ 10^6 | 0.3 |',
    ]);
  });
});

const style = (name: string, property: string) =>
  `<style:style style:name="${name}" style:family="text"><style:text-properties ${property}/></style:style>`;
const span = (name: string, text: string) => `<text:span text:style-name="${name}">${text}</text:span>`;

test.each<[string, string | Uint8Array, string]>([
  ['a.doc', oldWordFile(['One quay.', 'Two cranes.']), 'One quay.\n\nTwo cranes.'],
  ['a.doc', rtf(['It is really RTF.']), 'It is really RTF.'],
  ['a.doc', '<html><p>It is really HTML.</p></html>', 'It is really HTML.'],
  [
    'a.rtf',
    rtf([String.raw`It is 10{\super 6}{\v  or 7} m\super 3\nosupersub , \'a3{\deleted 4}5 for 2 {\f1 m}g.`]),
    'It is 10^6 m^3, £5 for 2 μg.',
  ],
  [
    'a.rtf',
    rtf([
      String.raw`{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1\ffres25{\*\ffname a}\ffdefres0}}}{\fldrslt }} Lead pipes`,
    ]),
    '- [ ] Lead pipes',
  ],
  ['a.rtf', rtf([String.raw`Give 2 {\field{\*\fldinst SYMBOL 109 \\f "Symbol"}{\fldrslt\f1}}g.`]), 'Give 2 μg.'],
  [
    'a.odt',
    odt(
      [
        `It is 10${span('up', '6')}${span('off', ' or 7')}.<office:annotation><text:p>Check it.</text:p></office:annotation>`,
      ],
      style('up', 'style:text-position="super 58%"') + style('off', 'text:display="none"'),
    ),
    'It is 10^6.\n\nComment: Check it.',
  ],
  [
    'a.epub',
    epub('Tides', ['<h1>Spring</h1><p><a id="top"/>It is 10<sup>3</sup>.</p>', '<p>Neap.</p>']),
    '# Spring\n\nIt is 10^3.\n\nNeap.',
  ],
  [
    'a.xml',
    '<article><sec><title>Tides</title><p>They are <italic>high</italic>: 10<sup>3</sup> mm.</p><table><tr><th>Day</th><th>Height</th></tr><tr><td>One</td><td>4</td></tr></table></sec><ref-list><ref>A book.</ref></ref-list></article>',
    '# Tides\n\nThey are *high*: 10^3 mm.\n\n| Day | Height |\n| --- | --- |\n| One | 4 |',
  ],
  [
    'a.xml',
    '<?xml version="1.0"?><fees><quay id="N"><fee currency="EUR">5</fee></quay><!-- old --><quay id="S"><fee currency="GBP"><![CDATA[<6]]></fee></quay></fees>',
    '## quay\n\n| id | fee currency | fee |\n| --- | --- | --- |\n| N | EUR | 5 |\n| S | GBP | <6 |',
  ],
  ['a.md', '---\n# not a heading\ntitle: Fees\n---\nThey rose.', '---\ntitle: Fees\n---\nThey rose.'],
])('%s, case %#', async (name, content, expected) => {
  expect((await sourceOf(name, content)).text).toBe(expected);
});

test.each([
  ['---\n# draft\ntitle: "Fees: 2025" # short\n---\n# Other', 'Fees: 2025'],
  ['---\ntitle: >-\n  Fees at\n  the quay\nlang: en\n---\nThey rose.', 'Fees at the quay'],
  ['---\nlang: en\n# draft\n---\n# Fees\nThey rose.', 'Fees'],
])('front matter, case %#', async (text, title) => {
  expect((await sourceOf('a.md', text)).title).toBe(title);
});

test.each([
  ['a.odp', odp(['North quay', '', 'South quay'])],
  ['a.ppt', oldPresentation(['North quay', '', 'South quay'])],
])('%s is cited by slide', async (name, bytes) => {
  const deck = await sourceOf(name, bytes);
  expect(['North', 'South'].map((word) => partAt(deck, deck.text.indexOf(word)))).toEqual(['slide 1', 'slide 3']);
});

test('a saved page keeps its address', async () => {
  const page = mhtml('https://port.example/fees', '<title>Fees</title><nav>Home</nav><p>They are £5.</p>');
  expect(await sourceOf('a.mhtml', page)).toMatchObject({
    location: 'https://port.example/fees',
    title: 'Fees',
    text: 'They are £5.',
  });
});

test('a notebook gives its prose and its results, and keeps its code apart', async () => {
  const outputs = [
    { name: 'stderr', text: ['Deprecated'] },
    { name: 'stdout', text: ['Mean: 4.5\n'] },
    { data: { 'text/plain': '<Figure size 640x480>', 'image/png': 'AAAA' } },
    { data: { 'text/plain': 'x', 'text/html': '<table><tr><th>Quay<th>Calls<tr><td>North<td>4</table>' } },
  ];
  const source = await sourceOf('a.ipynb', notebook([{ markdown: '# Calls' }, { code: '# Was 9\nshow()', outputs }]));
  expect(source.text).toBe(
    '# Calls\n\n```\n# Was 9\nshow()\n```\n\nMean: 4.5\n\n| Quay | Calls |\n| --- | --- |\n| North | 4 |',
  );
  expect([source.title, partAt(source, source.text.indexOf('Mean'))]).toEqual(['Calls', 'cell 2']);
});

describe('transcripts', () => {
  test.each([
    [
      'vtt',
      [
        '<v Chair>The fee was',
        '<v Chair><i>40</i> &amp; rising.</v> Note: it fell.',
        '<v.loud Port Master>No.\nIt was\n42',
      ],
    ],
    ['srt', ['Chair: The fee was', '{\\an8}40 & rising. Note: it fell.', 'Port Master: No.\nIt was\n42']],
  ] as const)('%s puts each turn under its speaker, and cites by time', async (format, cues) => {
    const source = await sourceOf(`a.${format}`, captions(format, [...cues]));
    expect(source.text).toBe('## Chair\n\nThe fee was 40 & rising. Note: it fell.\n\n## Port Master\n\nNo. It was 42');
    expect(['The', 'Note', 'No.'].map((word) => partAt(source, source.text.indexOf(word)))).toEqual([
      '00:00:00',
      '00:00:05',
      '00:00:10',
    ]);
  });

  test('a new voice with no name is not taken for the last one', async () => {
    expect((await sourceOf('a.srt', captions('srt', ['CHAIR: Is it 4?', '>> It is 5.']))).text).toBe(
      '## CHAIR\n\nIs it 4?\n\n## Unnamed speaker\n\nIt is 5.',
    );
  });

  test('a stray label is no speaker', async () => {
    expect((await sourceOf('a.srt', captions('srt', ['It is 4.', 'Warning: it may rise.']))).text).toBe(
      'It is 4. Warning: it may rise.',
    );
  });

  test('notes, loose times and rolling lines are not speech', async () => {
    const file =
      'WEBVTT\n\n0:0:1.5 --> 0:0:2.0\nthe fee was\n\nNOTE it was 9\nor 8\n\n01:02.000 --> 01:03.000 align:start\nthe fee was\nfive<00:01:02.500><c> pounds</c>\n\n01:04.000 --> 01:05.000\n12\n';
    expect(await sourceOf('a.vtt', file)).toMatchObject({
      text: 'the fee was five pounds 12',
      parts: [{ label: '00:00:01' }, { label: '00:01:02' }, { label: '00:01:04' }],
    });
  });
});

test.each(['doc', 'ppt', 'rtf', 'odt', 'odp', 'epub', 'mhtml', 'xml', 'ipynb', 'eml', 'msg', 'mbox', 'vtt'])(
  'a .%s that is something else fails with a reason',
  async (extension) => {
    expect(await sourceOf(`a.${extension}`, 'Just a line of text.')).toMatchObject({
      status: 'failed',
      reason: expect.stringMatching(/^(?:corrupt|empty)/),
    });
  },
);
