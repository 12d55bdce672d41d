import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { getDocumentProxy } from 'unpdf';
import { z } from 'zod';
import { best, groupBy, sum } from '../../../text/collections.ts';
import { UnreadableError } from '../../document.ts';
import { markLinks, type Link } from './links.ts';
import { toLines, type Line } from './lines.ts';
import type { Page } from './running-lines.ts';

type PdfPage = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>['getPage']>>;

const linkSchema = z.object({ url: z.string(), rect: z.tuple([z.number(), z.number(), z.number(), z.number()]) });
const infoSchema = z.object({ Title: z.string().optional().catch(undefined) });

export async function loadPages(bytes: Uint8Array, withLinks: boolean): Promise<{ title?: string; pages: Page[] }> {
  // PDF.js takes the buffer that it is given away from its owner.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), {
    verbosity: 0,
    cMapUrl: characterMaps(),
    cMapPacked: true,
  }).catch((cause: unknown) => {
    if (!(cause instanceof Error && cause.name === 'PasswordException')) throw cause;
    throw new UnreadableError('encrypted: save it again without a password', { cause });
  });
  try {
    const pages = [];
    for (let number = 1; number <= pdf.numPages; number++)
      pages.push(await loadPage(await pdf.getPage(number), withLinks));
    return { title: infoSchema.parse((await pdf.getMetadata()).info).Title, pages };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** Chinese fonts that are not embedded need these. unpdf would give their folder as a URL, which PDF.js cannot open. */
function characterMaps(): string {
  return `${join(dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json')), 'cmaps')}/`;
}

async function loadPage(page: PdfPage, withLinks: boolean): Promise<Page> {
  const items = (await page.getTextContent()).items.filter((item) => 'str' in item);
  const angleOf = ({ transform: [a, b] }: { transform: number[] }): number =>
    Math.round((Math.atan2(b!, a!) * 180) / Math.PI + 360) % 360;
  // The page is turned so that most of its text runs left to right. The rest is watermarks and labels on axes.
  const byAngle = [...groupBy(items, angleOf)];
  const [angle, upright] = best(byAngle, ([, group]) => sum(group.map(({ str }) => str.length))) ?? [0, []];
  const viewport = page.getViewport({ scale: 1, rotation: Math.round(angle / 90) * 90 });
  const place = (x: number, y: number): [number, number] => viewport.convertToViewportPoint(x, y) as [number, number];

  const pieces = upright.map(({ str, width, transform: [, , c, d, e, f] }): Line => {
    const [left, y] = place(e, f);
    return { text: str, left, right: left + width, y, size: Math.hypot(c, d) || 1 };
  });
  const links = (withLinks ? await page.getAnnotations() : []).flatMap((annotation): Link[] => {
    const link = linkSchema.safeParse(annotation).data;
    if (!link) return [];
    const [[left, y], [right, above]] = [place(link.rect[0], link.rect[1]), place(link.rect[2], link.rect[3])];
    return [{ url: link.url, left, right, top: above, bottom: y }];
  });
  page.cleanup();
  return { lines: toLines(markLinks(pieces, links)), height: viewport.height };
}
