import mammoth from 'mammoth';
import type { Reading } from '../document.ts';
import { htmlToMarkdown, parseHtml } from '../markdown/from-html.ts';
import { openPackage } from './office-package.ts';

const CONTENTS_LEVELS = [1, 2, 3, 4];
const STYLE_MAP = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name='List Bullet'] => ul > li:fresh",
  "p[style-name='List Number'] => ol > li:fresh",
  ...CONTENTS_LEVELS.map((level) => `p[style-name='toc ${level}'] => !`),
];

export async function read(bytes: Uint8Array): Promise<Reading> {
  await openPackage(bytes);
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes) },
    { styleMap: STYLE_MAP, convertImage: mammoth.images.imgElement(async () => ({ src: '' })) },
  );
  const { body } = parseHtml(value);
  const first = body.firstElementChild;
  const title = first?.nodeName === 'H1' ? first.textContent : undefined;
  return { documents: [{ text: htmlToMarkdown(body), title: title ?? undefined }] };
}
