import { best, groupBy, sum } from '../../../text/collections.ts';
import { plainText } from '../../../text/plain-text.ts';
import { failed, skipped, type Document, type Reading } from '../../document.ts';
import { escapeInline, escapeText, heading, withListMarkers } from '../../markdown/escape.ts';
import { joinParts } from '../../markdown/parts.ts';
import { gridToMarkdown } from '../../markdown/tables.ts';
import { layOut, type Block } from './layout.ts';
import type { Box } from './lines.ts';
import { lineJoiner } from './line-joiner.ts';
import { linksToMarkdown } from './links.ts';
import { loadPages } from './pages.ts';
import { withoutRunningLines } from './running-lines.ts';

const MAX_HEADING_CHARACTERS = 200;
/** What a converter leaves as the title where the author set none. */
const DEFAULT_TITLE = /^(?:untitled|unknown|about:blank|microsoft |powerpoint presentation|slide \d)|\.[a-z]{3,4}$/i;
const NO_TEXT = 'scanned with no text layer: run it through OCR';

export async function read(bytes: Uint8Array, path: string): Promise<Reading> {
  const { title, texts } = await convert(bytes, false);
  const blank = texts.flatMap((text, index) => (text ? [] : [index + 1]));
  if (blank.length === texts.length) return { documents: [{ text: '', unread: failed(NO_TEXT) }] };

  const documents: Document[] = [
    { title, ...joinParts(texts.map((text, index) => ({ label: `p. ${index + 1}`, text }))) },
  ];
  if (blank.length > 0) {
    const reason = `${blank.length} of its ${texts.length} pages, from p. ${blank[0]}, are blank or ${NO_TEXT}`;
    // A few such pages are covers, figures and blanks. Many are a scan behind a typed cover.
    const unread = blank.length * 2 > texts.length ? failed(reason) : skipped(reason);
    documents.push({ location: `${path}#pages-without-text`, text: '', unread });
  }
  return { documents };
}

/** A report's text, with the addresses that lie behind its links. */
export async function readWhole(bytes: Uint8Array): Promise<string> {
  return linksToMarkdown((await convert(bytes, true)).texts.join('\n\n'));
}

async function convert(bytes: Uint8Array, withLinks: boolean): Promise<{ title?: string; texts: string[] }> {
  const loaded = await loadPages(bytes, withLinks);
  const pages = withoutRunningLines(loaded.pages);
  const lines = pages.flat();
  const join = lineJoiner(lines.map(({ text }) => text));
  const bySize = groupBy(lines, ({ size }) => Math.round(size * 2) / 2);
  const bodySize = best(bySize, ([, group]) => sum(group.map(({ text }) => text.length)))?.[0] ?? 1;
  const textOf = (box: Box | undefined): string => join(box?.lines.map(({ text }) => text) ?? []);

  function toMarkdown(block: Block): string {
    if ('rows' in block)
      return gridToMarkdown(block.rows.map((row) => ({ cells: row.map((box) => escapeInline(textOf(box))) })));
    const [text, scale] = [textOf(block.box), block.box.lines[0]!.size / bodySize];
    const isHeading =
      scale > 1.14 && text.length < MAX_HEADING_CHARACTERS && /\p{L}{2}/u.test(text) && !/[.。]$/.test(text);
    if (isHeading) return heading(scale > 1.6 ? 1 : 2, text);
    return withListMarkers(escapeText(text.replace(/^[-–*] /, '•')));
  }

  const texts = pages.map((page) => layOut(page).map(toMarkdown).join('\n\n'));
  const stated = loaded.title?.trim();
  const firstHeading = /^#+ (.+)/m.exec(texts[0]?.slice(0, 400) ?? '')?.[1];
  return { title: stated && !DEFAULT_TITLE.test(stated) ? stated : firstHeading && plainText(firstHeading), texts };
}
