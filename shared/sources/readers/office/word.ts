import mammoth from 'mammoth';
import { unique } from '../../../text/collections.ts';
import { parseDate, statedDate } from '../../dates.ts';
import type { Reading } from '../../document.ts';
import { escapeText, collapseSpaces } from '../../markdown/escape.ts';
import { htmlToMarkdown, parseHtml } from '../../markdown/from-html.ts';
import { hasBanner } from '../../supersession-notices.ts';
import type { ZipEntry } from '../../zip.ts';
import { chartToMarkdown } from './chart.ts';
import { openPackage } from './package.ts';
import { all, openPart } from './xml-part.ts';

const CHARTS = /^word\/charts\/chart\d+\.xml$/;
const MARGINS = /^word\/(?:header|footer)\d+\.xml$/;
const CONTENTS_LEVELS = [1, 2, 3, 4];
const STYLE_MAP = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name='List Bullet'] => ul > li:fresh",
  "p[style-name='List Number'] => ol > li:fresh",
  ...CONTENTS_LEVELS.map((level) => `p[style-name='toc ${level}'] => !`),
];

export async function read(bytes: Uint8Array): Promise<Reading> {
  const files = await openPackage(bytes);
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes) },
    { styleMap: STYLE_MAP, convertImage: mammoth.images.imgElement(async () => ({ src: '' })) },
  );
  const { body } = parseHtml(value);
  const first = body.firstElementChild;
  const title = first?.nodeName === 'H1' ? first.textContent : undefined;
  const charts = await Promise.all((await partsLike(files, CHARTS)).map(chartToMarkdown));
  const notices = noticesIn(await partsLike(files, MARGINS));
  const text = [...notices, htmlToMarkdown(body), ...charts].filter(Boolean).join('\n\n');
  return { documents: [{ text, title: title ?? undefined }] };
}

function partsLike(files: Map<string, ZipEntry>, pattern: RegExp): Promise<Element[]> {
  const paths = [...files.keys()].filter((path) => pattern.test(path)).sort();
  return Promise.all(paths.map(async (path) => (await openPart(files, path)).root));
}

/** Headers, footers and watermarks are left out, but for a line that dates the document or says it is superseded. */
function noticesIn(margins: Element[]): string[] {
  const lines = margins.flatMap((margin) => [
    ...all(margin, 'w:p').map((paragraph) =>
      all(paragraph, 'w:t')
        .map(({ textContent }) => textContent)
        .join(''),
    ),
    ...all(margin, 'v:textpath').map((watermark) => watermark.getAttribute('string') ?? ''),
  ]);
  // A date with no label is often a field that shows the day of printing.
  const isNotice = (line: string): boolean => hasBanner(line) || Boolean(statedDate(line) && !parseDate(line));
  return unique(lines.map(collapseSpaces)).filter(isNotice).map(escapeText);
}
