/** Parameters that say how a visitor came, never which page it is. Others, `ref` and `source` too, may choose one. */
const TRACKING =
  /^(?:utm_\w*|mc_[ce]id|_hs\w+|hsctatracking|[fgd]b?clid|[gw]braid|gad_\w+|msclkid|yclid|twclid|ttclid|igshid|srsltid|mkt_tok|_gl?a?|ref_src|spm|scm|vd_source|guccounter|guce_\w+|ncid|ocid|cmpid|trk|jsessionid|phpsessid)$/i;
const ARXIV_PAPER = /^\/(?:abs|pdf|html)\/(.+?)(?:\.pdf)?$/;

export function isUrl(location: string): boolean {
  return parse(location) !== undefined;
}

/** The address to link to, if a location is an http or https URL. Nothing else ever becomes a link. */
export function webAddress(location: string): string | undefined {
  return parseExactly(location)?.href;
}

/**
 * One spelling for all the addresses of a page: no scheme, `www.`, trailing slash, fragment or tracking parameters.
 * It is a key, not a link. Anything that is not a web address comes back as it is.
 */
export function canonicalUrl(url: string): string {
  const parsed = parse(url);
  if (!parsed) return url;
  const host = parsed.host.replace(/^www\./, '');
  let path = decoded(parsed.pathname).replace(/(?<!\/)\/+$/, '');
  if (host === 'arxiv.org') path = path.replace(ARXIV_PAPER, '/abs/$1');
  const query = new URLSearchParams([...parsed.searchParams].filter(([name]) => !TRACKING.test(name)));
  query.sort();
  // A single-page site keeps its route in the fragment.
  const route = /^#!?\/./.test(parsed.hash) ? parsed.hash.split(':~:')[0] : '';
  return `${host}${path}${query.size > 0 ? `?${query.toString()}` : ''}${route}`;
}

/** The host and the first two path segments: pages that share them are one publisher's on one subject. */
export function sitePrefix(url: string): string {
  return isUrl(url) ? canonicalUrl(url).split(/[?#]/)[0]!.split('/').slice(0, 3).join('/') : url;
}

function parse(location: string): URL | undefined {
  return parseExactly(location.trim().replace(/^www\./i, 'https://www.'));
}

function parseExactly(address: string): URL | undefined {
  return /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
}

function decoded(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}
