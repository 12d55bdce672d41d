import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { decodeText } from './decode.ts';

const LINK = /<link\b[^<>]*>/gi;
const STYLE = /(<style\b[^<>]*>)([^]*?)(?=<\/style)/gi;
/** Its address, and the media that it is for. */
const IMPORT = /@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s"'();]+))\s*\)?([^;{}]{0,200});/gi;
/** Of those that a page links to, and again of those imported at each depth. */
const MOST_SHEETS = 12;
const IMPORT_DEPTH = 3;

type SheetAt = (href: string) => Promise<string | undefined>;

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

/** A page with its linked and imported style sheets written into it, since they may strike or hide its text. */
export async function withLinkedSheets(bytes: Uint8Array, sheetAt: SheetAt): Promise<Uint8Array> {
  const html = await decodeText(bytes);
  const sheetFor = async (href: string): Promise<string | undefined> =>
    (await sheetAt(href))
      ?.replaceAll('</', '<\\/')
      .replace(IMPORT, (...match: string[]) => `@import "${beside(href, addressIn(match))}"${match[4]};`);
  let whole = await withLinks(html, sheetFor);
  for (let depth = 0; depth < IMPORT_DEPTH; depth++) whole = await withImports(whole, sheetFor);
  // The mark says that it is now UTF-8, whatever the page declares.
  return whole === html ? bytes : Buffer.from(`\ufeff${whole}`);
}

async function withLinks(html: string, sheetAt: SheetAt): Promise<string> {
  const tags = html.match(LINK)?.filter((tag) => /stylesheet/i.test(tag)) ?? [];
  if (tags.length === 0) return html;
  const { parseHTML } = await import('linkedom');
  const styles = new Map<string, string>();
  const readSheet = async (tag: string): Promise<void> => {
    const link = parseHTML(tag).document.querySelector('link')!;
    const [href, rel, media] = ['href', 'rel', 'media'].map((name) => link.getAttribute(name) ?? '');
    const sheet = href && /^\s*stylesheet\s*$/i.test(rel!) ? await sheetAt(href.trim()) : undefined;
    if (sheet) styles.set(tag, `<style media="${media!.replace(/["<>]/g, '')}">${sheet}</style>`);
  };
  await Promise.all(tags.slice(0, MOST_SHEETS).map(readSheet));
  return html.replace(LINK, (tag) => styles.get(tag) ?? tag);
}

async function withImports(html: string, sheetAt: SheetAt): Promise<string> {
  if (!html.includes('@import')) return html;
  const rules = [...html.matchAll(STYLE)].flatMap(([, , style]) => [...style!.matchAll(IMPORT)]);
  const sheets = new Map<string, string>();
  const readSheet = async (rule: RegExpExecArray): Promise<void> => {
    const sheet = await sheetAt(addressIn(rule));
    if (sheet) sheets.set(rule[0], /print|\(.*:/.test(rule[4]!) ? `@media ${rule[4]} {${sheet}}` : sheet);
  };
  await Promise.all(rules.slice(0, MOST_SHEETS).map(readSheet));
  // Each is written in once, however often it is named.
  const take = (rule: string): string => {
    const sheet = sheets.get(rule) ?? rule;
    sheets.delete(rule);
    return sheet;
  };
  return html.replace(STYLE, (_, tag: string, style: string) => tag + style.replace(IMPORT, take));
}

function addressIn([, doubleQuoted, singleQuoted, bare]: (string | undefined)[]): string {
  return (doubleQuoted ?? singleQuoted ?? bare)!.trim();
}

/** An address that is relative to a sheet, as the page would write it. */
function beside(sheet: string, href: string): string {
  if (/^(?:[a-z]+:|\/\/)/i.test(href)) return href;
  const start = href.startsWith('/') ? /^(?:[a-z]+:)?\/\/[^/]*/i : /^[^?#]*\//;
  return (start.exec(sheet)?.[0] ?? '') + href;
}
