import { setImmediate } from 'node:timers/promises';
import { failed, skipped, type Document, type Reading } from '../../document.ts';
import { joinParts } from '../../markdown/parts.ts';
import { NO_RULES } from './geometry.ts';
import { withInkedMarks } from './ocr/searchable.ts';
import { readPage, type PageContent } from './page/index.ts';
import { pdfium, textFrom, withPdf, type OpenPdf } from './pdfium.ts';
import { titleOf } from './title.ts';
import { pagesToMarkdown, toPage, type PdfPage } from './to-markdown.ts';

/** OCR takes seconds a page, and a step on AWS has 15 minutes. */
const MAX_OCR_PAGES = 100;
const PAGES_NAMED = 10;
const LOSSES = {
  picture: 'a picture with no writing that OCR can find',
  illegible: 'OCR could not read it: it is too faint or too small, or is not printed English',
  overLimit: `only ${MAX_OCR_PAGES} scanned pages of a file are read: split it, or run it through OCR first`,
  damaged: 'the page is damaged',
};
const BLANK: PageContent = { words: [], rules: NO_RULES, height: 0, isOcr: false };

interface Converted {
  title?: string;
  pages: { label: string; text: string; loss?: keyof typeof LOSSES }[];
  /** The pages, from 1, that have a picture beside their text. */
  illustrated: number[];
}

export function read(bytes: Uint8Array, path: string): Promise<Reading> {
  return withPdf(bytes, (pdf) => readOpened(pdf, path));
}

export async function readOpened(pdf: OpenPdf, path: string): Promise<Reading> {
  const { title, pages, illustrated } = await convert(pdf, false);
  const lost = pages.filter(({ loss }) => loss);
  const causes = [...new Set(lost.map(({ loss }) => LOSSES[loss!]))].join('; ');
  // Photographs and logos were never going to give evidence.
  const unread = lost.length > 0 && lost.every(({ loss }) => loss === 'picture') ? skipped : failed;
  if (pages.every(({ text }) => !text))
    return { documents: [{ text: '', unread: unread(causes || 'empty: it holds no text') }] };

  const documents: Document[] = [{ title, ...joinParts(pages) }];
  if (lost.length > 0) {
    const reason = `${lost.length} of its ${pages.length} pages, from ${lost[0]!.label}, were not read: ${causes}`;
    documents.push({ location: `${path}#pages-without-text`, text: '', unread: unread(reason) });
  }
  if (illustrated.length > 0) {
    const reason = `pictures beside the text are not read: see p. ${illustrated.slice(0, PAGES_NAMED).join(', ')}`;
    const more = illustrated.length > PAGES_NAMED ? ' and others' : '';
    documents.push({ location: `${path}#pictures`, text: '', unread: skipped(reason + more) });
  }
  return { documents };
}

/** A report's text, with the addresses that lie behind its links. */
export async function readWhole(bytes: Uint8Array): Promise<string> {
  const { pages } = await withPdf(bytes, (pdf) => convert(pdf, true));
  return pages.map(({ text }) => text).join('\n\n');
}

async function convert(pdf: OpenPdf, withLinks: boolean): Promise<Converted> {
  const pages: (PdfPage & Pick<Converted['pages'][number], 'loss'>)[] = [];
  const illustrated: number[] = [];
  let scans = 0;
  for (let index = 0; index < pdfium.FPDF_GetPageCount(pdf.document); index++) {
    const page = pdfium.FPDF_LoadPage(pdf.document, index);
    if (!page) {
      pages.push({ ...toPage(BLANK), loss: 'damaged' });
      continue;
    }
    try {
      const { needs, hasFigure, ...content } = readPage(pdf, page, withLinks);
      if (!needs) {
        if (hasFigure) illustrated.push(index + 1);
        pages.push(toPage(content.isOcr ? withInkedMarks(page, content) : content));
      } else if (scans === MAX_OCR_PAGES) {
        pages.push({ ...toPage(content), loss: 'overLimit' });
      } else {
        const { readScan } = await import('./ocr/index.ts');
        const scan = readScan(page, needs === 'more' ? content.words.length : 0);
        if (scan !== 'picture') scans++;
        if (typeof scan === 'object') pages.push(toPage(scan));
        else
          pages.push({ ...toPage(content), loss: scan === 'picture' && content.words.length > 0 ? undefined : scan });
        // Timers and requests have waited for the whole page.
        await setImmediate();
      }
    } finally {
      pdfium.FPDF_ClosePage(page);
    }
  }
  const { texts, opening } = pagesToMarkdown(pages);
  const stated = textFrom((buffer, size) => pdfium.FPDF_GetMetaText(pdf.document, 'Title', buffer, size));
  return {
    title: titleOf(stated.trim(), opening),
    illustrated,
    pages: pages.map(({ isOcr, loss }, index) => ({
      label: `p. ${index + 1}${isOcr ? ', OCR' : ''}`,
      text: texts[index]!,
      loss,
    })),
  };
}
