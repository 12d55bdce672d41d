import { readFileSync } from 'node:fs';
import { Document, ExternalHyperlink, Packer, Paragraph, TextRun } from 'docx';
import { expect, test } from 'vitest';
import { InputError } from '../../shared/errors.ts';
import { readReport } from '../../shared/sources/read-report.ts';
import { pdf } from '../../testkit/build-pdf.ts';

const link = 'https://port.example/quays';
const MARKDOWN = `It has two quays [1], says [the board](${link})`;
const paragraph = new Paragraph({
  children: [
    new TextRun('It has two quays [1], says '),
    new ExternalHyperlink({ link, children: [new TextRun('the board')] }),
  ],
});

test.each<[string, Uint8Array]>([
  ['report.md', Buffer.from(`\ufeff${MARKDOWN}`)],
  [
    'report.HTML',
    Buffer.from(
      `<title>T</title><nav>Home</nav><p>It has two quays <sup>1</sup>, says <a href="${link}">the board</a></p>`,
    ),
  ],
  ['report.docx', await Packer.toBuffer(new Document({ sections: [{ children: [paragraph] }] }))],
  [
    'report.pdf',
    pdf([
      [
        { text: 'It has two quays [1], says', x: 72, y: 200 },
        { text: 'the board', x: 234, y: 200, link },
      ],
    ]),
  ],
])('%s keeps its citation marks and links', async (name, bytes) => {
  expect(await readReport(name, bytes)).toBe(MARKDOWN);
});

test.each<[string, Uint8Array, RegExp]>([
  ['report.md', Buffer.from(' '), /empty/],
  ['report.pdf', pdf([[]]), /empty/],
  ['report.docx', Buffer.from('not a document'), /corrupt/],
  ['report.doc', Buffer.alloc(64), /not text/],
])('an unreadable %s is refused with the cause', async (name, bytes, cause) => {
  await expect(readReport(name, bytes)).rejects.toThrow(InputError);
  await expect(readReport(name, bytes)).rejects.toThrow(cause);
});

test.each(['format-1', 'format-2'])(
  "Factline's own page of %s is refused, since it holds its sources too",
  async (name) => {
    const page = readFileSync(new URL(`../stored/fixtures/${name}/report/report.html`, import.meta.url));
    await expect(readReport('shared.html', page)).rejects.toThrow(/Give report.md instead/);
  },
);
