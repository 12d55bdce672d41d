import { containment } from '../../text/similarity.ts';
import { plainText } from '../../text/plain-text.ts';
import { countWords, keywords } from '../../text/words.ts';
import type { Source } from '../source.ts';
import type { Signals } from './markup.ts';

// No list of wordings knows every paywall and error page. These signs are too weak to call a page blocked or dead, but
// they are reason enough not to blame an author for what it lacks.

export const MAX_TEASER_WORDS = 350;
const MAX_BARE_WORDS = 50;
/** The share of a claim's words that a page on its subject has. */
const ON_THE_SUBJECT = 0.2;
const MEMBERSHIP =
  /subscri(?:be|pt)|membership|members? (?:get|only)|premium|\bsign.?(?:in|up)\b|\blog.?in\b|unlock|free trial|\bregister\b|\babo\b|abonn|abbona|anmeld|suscr[ií]|assinan|подписк|会员|會員|会員|订阅|登录|付费|有料|購読|구독/i;
const BREAKS_OFF = /^.{40,}(?:…|\.{3})[\])]?$/m;

/** Why a page that was read may be only the opening of what was cited, or stand in its place. */
export function doubtAbout({ text }: Pick<Source, 'text'>, signals: Signals): string | undefined {
  if (!isShort(text)) return undefined;
  if (signals.hasGate || MEMBERSHIP.test(text)) return 'it is short, and shows signs of a paywall';
  if (BREAKS_OFF.test(text)) return 'it is short, and breaks off';
  return signals.isUnlisted ? 'it is short, and hidden from search engines as error pages are' : undefined;
}

/** An error page or a bare headline, in whatever words, says little: nothing of the subject, or next to nothing at all. */
export function isBesideThePoint({ title, text }: Source, claim: string): boolean {
  if (!isShort(text)) return false;
  const plain = plainText(text);
  if (countWords(plain) <= MAX_BARE_WORDS && !/\d/.test(plain)) return true;
  const words = new Set(keywords(claim).filter((word) => !/\d/.test(word)));
  return containment(words, new Set(keywords(`${title} ${plain}`))) < ON_THE_SUBJECT;
}

/** An error page may list the whole site, so links do not count. */
function isShort(text: string): boolean {
  return text.length < 50_000 && countWords(text.replace(/\[[^[\]]*\]\([^()]*\)/g, '')) <= MAX_TEASER_WORDS;
}
