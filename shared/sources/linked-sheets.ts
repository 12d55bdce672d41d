import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { decodeText } from './decode.ts';

const LINK = /<link\b[^<>]*>/gi;
const MOST_SHEETS = 12;

export function isPage(path: string): boolean {
  return /\.x?html?$/i.test(path);
}

export function isSheet(path: string): boolean {
  return /\.css$/i.test(path);
}

/** The path in the bundle that a saved page's link names. */
export function linkedPath(page: string, href: string): string {
  const path = unescape(href.replace(/[?#].*/, '')).normalize();
  return path.startsWith('/') ? path.slice(1) : posix.join(posix.dirname(page), path);
}

/** A page with its linked style sheets written into it, since they may strike or hide its text. */
export async function withLinkedSheets(
  bytes: Uint8Array,
  sheetAt: (href: string) => Promise<string | undefined>,
): Promise<Uint8Array> {
  const html = await decodeText(bytes);
  const tags = html.match(LINK)?.filter((tag) => /stylesheet/i.test(tag)) ?? [];
  if (tags.length === 0) return bytes;
  const { parseHTML } = await import('linkedom');
  const styles = new Map<string, string>();
  const readSheet = async (tag: string): Promise<void> => {
    const link = parseHTML(tag).document.querySelector('link')!;
    const [href, rel, media] = ['href', 'rel', 'media'].map((name) => link.getAttribute(name) ?? '');
    const sheet = href && /^\s*stylesheet\s*$/i.test(rel!) ? await sheetAt(href.trim()) : undefined;
    if (sheet)
      styles.set(tag, `<style media="${media!.replace(/["<>]/g, '')}">${sheet.replaceAll('</', '<\\/')}</style>`);
  };
  await Promise.all(tags.slice(0, MOST_SHEETS).map(readSheet));
  // The mark says that it is now UTF-8, whatever the page declares.
  return styles.size > 0 ? Buffer.from(`\ufeff${html.replace(LINK, (tag) => styles.get(tag) ?? tag)}`) : bytes;
}
