import { decodeText } from '../decode.ts';
import { withLinkedSheets } from '../linked-sheets.ts';
import type { PageRequest, WebClient } from './client.ts';
import { asFailure, FetchError } from './record.ts';

/** Scripts are not run, so what a site hides until a click must stay. */
const HIDING = /(?:display|visibility)\s*:[^;{}]*(?=[;}])/gi;

/** A site's pages share their sheets, so a run asks for each once. */
const fetched = new WeakMap<WebClient, Map<string, Promise<string | FetchError>>>();

/** A page with those of its own site's style sheets that strike text. No other site hears of the visit. */
export async function withSiteSheets(
  client: WebClient,
  page: { url: URL; bytes: Uint8Array },
  { isWatched, deadline }: PageRequest,
): Promise<{ bytes: Uint8Array; lacksSheet: boolean }> {
  const sheets = fetched.get(client) ?? fetched.set(client, new Map()).get(client)!;
  const site = page.url.host.replace(/^www\./, '');
  const fetchSheet = async (url: URL): Promise<string> => {
    const sheet = await decodeText((await client.get(url, { isWatched, deadline })).bytes);
    return /line-through|@import/i.test(sheet) ? sheet.replace(HIDING, '') : '';
  };
  let lacksSheet = false;
  const bytes = await withLinkedSheets(page.bytes, async (href) => {
    const url = URL.canParse(href, page.url.href) ? new URL(href, page.url) : undefined;
    if (!url || !`.${url.host}`.endsWith(`.${site}`)) return undefined;
    if (!sheets.has(url.href)) sheets.set(url.href, fetchSheet(url).catch(asFailure));
    const sheet = await sheets.get(url.href)!;
    if (!(sheet instanceof FetchError)) return sheet;
    lacksSheet = true;
    return undefined;
  });
  return { bytes, lacksSheet };
}
