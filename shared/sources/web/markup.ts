import { parseHTML } from 'linkedom';
import { decodeText } from '../decode.ts';

const ADVERT_NAME = /(?:^|[-_])(?:ads?|adsbygoogle|advert\w*|sponsored|promo|promotion|banner|clock)(?:$|[-_])/i;
const ADVERT = '[aria-label="advertisement" i], [data-ad], [data-ad-slot], [role=timer], [role=marquee]';
/** A banner of this kind may say that the page is withdrawn, or the service suspended. */
const NOTICE_NAME = /alert|notice|notification|warning|status|withdraw|deprecat/i;
const GATE_NAME =
  /(?:pay|reg|consent)-?wall|(?<![a-z])(?:wall|gated?|locked|meter(?:ed)?|piano|premium|teaser|truncated)(?![a-z])/i;
const MAX_ADVERT_CHARACTERS = 400;

/** What a page's markup says that its text does not. */
export interface Signals {
  /** Where it sends a browser on to. */
  refresh?: string;
  /** The paper of which it is the landing page. */
  paper?: string;
  isPaid: boolean;
  /** Part of it is named as the parts of a paywall are. */
  hasGate: boolean;
  isUnlisted: boolean;
  asksPassword: boolean;
  hasChallenge: boolean;
  hasScripts: boolean;
}

/** The markup as it came. The readers' own parser rewrites it, which must happen only once. */
export async function parsePage(bytes: Uint8Array): Promise<Document> {
  return parseHTML(`<html><body>${(await decodeText(bytes)).replace(/<!doctype[^<>]*>/i, '')}</body></html>`).document;
}

export function signalsOf(page: Document): Signals {
  const content = (selector: string): string => page.querySelector(selector)?.getAttribute('content')?.trim() ?? '';
  const has = (selector: string): boolean => page.querySelector(selector) !== null;
  const linkedData = [...page.querySelectorAll('script[type="application/ld+json"]')].map((node) => node.textContent);
  return {
    refresh: /^\d\s*[;,]\s*url\s*=\s*['"]?([^'"]+)/i.exec(content('meta[http-equiv="refresh" i]'))?.[1],
    paper: content('meta[name="citation_pdf_url" i]') || undefined,
    isPaid:
      /"isAccessibleForFree"\s*:\s*"?false/i.test(linkedData.join()) ||
      content('meta[property="article:content_tier" i]') === 'locked' ||
      has('.paywall, #paywall'),
    hasGate: [...page.querySelectorAll('[class], [id]')].some(
      (element) => GATE_NAME.test(`${element.id} ${element.getAttribute('class')}`) && !element.closest('nav, footer'),
    ),
    isUnlisted: /noindex/i.test(content('meta[name="robots" i]')),
    asksPassword: has('input[type="password" i]'),
    hasChallenge: has('.g-recaptcha, .h-captcha, .cf-turnstile, #challenge-form, #px-captcha, [src*="captcha" i]'),
    hasScripts: has('script:not([type="application/ld+json"])'),
  };
}

/** The page without what it marks as advertisements, banners and clocks, which differ from visit to visit, if it has any. */
export function withoutAdverts(page: Document): Uint8Array | undefined {
  let hasAdverts = false;
  for (const element of page.body.querySelectorAll('[class], [id], [role], [aria-label], [data-ad], [data-ad-slot]')) {
    const names = ['id', 'class', 'role'].flatMap((name) => element.getAttribute(name)?.split(/\s+/) ?? []);
    const isMarked = element.matches(ADVERT) || names.some((name) => ADVERT_NAME.test(name));
    if (!isMarked || NOTICE_NAME.test(names.join())) continue;
    // A wrapper can be named for the advertisements that it makes room for.
    const isContent =
      element.matches('html, body, main, article') ||
      element.querySelector('h1, main, article, table') ||
      element.textContent.replace(/\s+/g, ' ').length > MAX_ADVERT_CHARACTERS;
    if (isContent) continue;
    element.remove();
    hasAdverts = true;
  }
  return hasAdverts ? Buffer.from(page.body.innerHTML) : undefined;
}
