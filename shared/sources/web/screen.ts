import { plainText } from '../../text/plain-text.ts';
import { countWords } from '../../text/words.ts';
import type { Source } from '../source.ts';
import { MAX_TEASER_WORDS } from './doubt.ts';
import type { Signals } from './markup.ts';
import { FetchError } from './record.ts';

/** A page with more words than these has content of its own, whatever else it says. */
const MAX_NOTICE_WORDS = 120;
const MAX_SHELL_WORDS = 4;

const pattern = (...forms: string[]): RegExp => new RegExp(forms.join('|'), 'i');
const THING = '(?:page|article|content|document|post|story|file|resource|url)';
const MISSING = pattern(
  String.raw`^\W*(?:error\W*)?404\b(?! \w+ \w+ \w+)|^(?:\w+ )?not found\W*$`,
  String.raw`\b(?:${THING}(?: (?:that )?you\b[^.]{0,40}?)?|looking for) (?:was |is )?(?:not found(?! (?!on |or |at )\w)|(?:could|can) ?(?:not|n?'t) be found|(?:does ?(?:not|n't)|no longer) exists?|(?:no longer|not|un) ?available(?:\W*$|\.)|has been (?:removed|deleted))`,
  String.raw`\b(?:could|can) ?(?:not|n?'t) (?:seem to )?find (?:that|this|the|what) (?:${THING}|you)`,
  'seite (?:wurde |konnte )?(?:leider )?nicht gefunden|page (?:introuvable|non trouvée)|p[aá]gina n(?:o|ão|on) (?:encontrada|trovata)',
  'страница не найдена|ページが見つかりません|페이지를 찾을 수 없|(?:页面|网页|文章|内容).{0,6}(?:不存在|未找到|找不到|删除)',
);
const NOT_FOUND = /^(?:404\W*(?:page )?|page )not found$/i;
const OUTAGE = pattern(
  String.raw`\b(?:site|website|we)(?: is| are|'re) (?:currently |temporarily )?(?:down for|under(?:going)?) (?:scheduled )?maintenance`,
  String.raw`^(?:(?:site )?(?:down for|under) )maintenance|^we'll be (?:right )?back|^(?:service )?temporarily unavailable|^something went wrong|^(?:application|server) error$|(?:系统|网站)(?:正在)?维护中`,
);
const PARKED = /\bdomain\b.{0,40}\b(?:is for sale|may be for sale|has expired|is parked)|\bbuy this domain\b/i;
const PAYWALL = pattern(
  String.raw`\b(?:subscribe|sign in|log in|register|create a free account)\b[^.]{0,30} to (?:continue|keep|read|unlock|view|access)\b`,
  String.raw`\bto (?:continue|keep) reading\b[^.]{0,40}\b(?:subscri|sign in|log in|register)`,
  String.raw`\b(?:for|to) (?:paid |paying )?(?:subscribers|members) only|\bonly (?:available )?(?:for|to) (?:paid )?subscribers|\balready a subscriber\b`,
  '(?:订阅|登录|付费)后.{0,4}(?:阅读|查看)',
);

/** Why what a server gave as the page is not the page, if it is not. */
export function screen({ status, reason, title, text }: Source, url: URL, signals?: Signals): FetchError | undefined {
  const lines = text.slice(0, 20_000).split('\n').map(plainLine).filter(Boolean);
  const words = countWords(lines.join(' '));
  const isShell = signals?.hasScripts && words <= MAX_SHELL_WORDS && !/\d/.test(lines.join());
  const shell = new FetchError('blocked', 'an empty shell that needs scripts to show its text');

  if (status !== 'read') {
    const cause = reason!;
    if (signals?.hasChallenge || /CAPTCHA/.test(cause)) return challenge();
    if (/javascript/i.test(cause) || (isShell && cause.startsWith('empty'))) return shell;
    if (/denied|forbidden|unauthori|permission|blocked|rejected|too many|拒绝/i.test(cause)) {
      return new FetchError('blocked', cause);
    }
    if (!/^(?:an error page|empty)/.test(cause)) return new FetchError('refused', cause);
    return new FetchError('dead', cause, { isMissing: MISSING.test(cause.replace(/^.*?"/, '')) });
  }
  if (!signals) return undefined;

  const headlines = [...title.split(/ [-|–—·] /), ...lines.slice(0, 1)].filter((line) => countWords(line) <= 10);
  if (words > MAX_TEASER_WORDS) {
    // An error page may list the whole site. An article about that error names it in its address too.
    const isError = headlines.some((line) => NOT_FOUND.test(line)) && !/404|not.?found/i.test(url.pathname);
    return isError ? new FetchError('dead', 'an error page: "Page not found"', { isMissing: true }) : undefined;
  }
  const said = words <= MAX_NOTICE_WORDS ? [...headlines, ...lines.slice(0, 4)] : headlines;
  const missing = said.find((line) => MISSING.test(line) || PARKED.test(line));
  const error = missing ?? said.find((line) => OUTAGE.test(line));
  if (error) return new FetchError('dead', `an error page: "${error.slice(0, 80)}"`, { isMissing: !!missing });
  if (signals.isPaid || lines.some((line) => PAYWALL.test(line))) return new FetchError('blocked', 'a paywall');
  // A form at the foot of a short page does not make it a gate. Its having nothing else to say does.
  const isBare = words <= MAX_NOTICE_WORDS / 3;
  if (signals.hasChallenge && isBare) return challenge();
  if (signals.asksPassword && isBare) return new FetchError('blocked', 'a sign-in page');
  return isShell ? shell : undefined;
}

function challenge(): FetchError {
  return new FetchError('blocked', 'a CAPTCHA or bot check, not the page');
}

function plainLine(line: string): string {
  return plainText(line.replace(/^#+ /, '')).replaceAll('’', "'").trim();
}
