import { failed, type Unread } from './document.ts';

/** A page longer than this has content of its own, whatever else it says. */
const MAX_ERROR_PAGE_CHARACTERS = 1500;
const SAMPLE_CHARACTERS = 200_000;
/** Control codes, the replacement character, glyphs with no Unicode, and UTF-8 that was read as Latin-1. */
const DAMAGE = /[^\P{Cc}\s]|[\ufffd\p{Co}]|\(cid:\d+\)|[à-ï][\u0080-\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]{2}|锟斤拷/gu;

const STATUS =
  'bad request|unauthorized|forbidden|(?:page |file )?not found|too many requests|internal server error|bad gateway|service (?:temporarily )?unavailable|gateway time-?out';
/** A whole line, or all of it before a site's name. */
const ERROR_LINE = new RegExp(
  `^(?:(?:http )?(?:error:? )?[45]\\d\\d(?: error)?\\W{0,3}(?:${STATUS})|(?:http )?error:? [45]\\d\\d|404|page not found|access denied|request (?:blocked|rejected)|(?:404\\W{0,3})?(?:页面不存在|页面未找到|访问被拒绝))[.!。]?(?: [-|–—] .{0,40})?$`,
  'i',
);
const ERROR_PHRASE =
  /^(?:sorry, |oops[!,] )?(?:the page you(?:'re| are| were)? (?:looking for|requested) (?:could not|cannot|can't|does not|doesn't|was not)|the requested url \S* ?was not found|you don't have permission to access|(?:please |you need to )enable javascript|warning: target url returned error|(?:scrape failed|failed to (?:crawl|fetch|scrape))[:.]|[您你]访问的页面不存在)|^\{.{0,80}"(?:code|status|statusCode)": ?[45]\d\d\b.*error/i;
const CHALLENGE =
  /^(?:just a moment(?:\.{3}|…)?$|attention required! \| cloudflare|(?:please )?(?:verify(?:ing)?|confirm) (?:that )?you(?: are|'re) (?:a )?(?:human|not a robot)|checking (?:your browser|if the site connection)|are you a (?:robot|human)\?$|enable javascript and cookies to continue|(?:please )?complete the (?:security check|captcha)|our systems have detected unusual traffic|warning: this page maybe requiring captcha|(?:百度)?安全验证$|请完成.{0,4}验证|当前环境异常)/i;

/** Why a text that was read is no evidence after all. */
export function unusable(text: string, title: string): Unread | undefined {
  if (!/[\p{L}\p{N}]/u.test(text)) return failed('empty: it holds no text');
  if (isGarbled(text)) return failed('garbled text: it is binary data, or its encoding or fonts are damaged');
  const visible = text.length < MAX_ERROR_PAGE_CHARACTERS * 4 ? text.replace(/\]\([^()\s]*\)/g, '') : text;
  if (visible.length > MAX_ERROR_PAGE_CHARACTERS) return undefined;

  const lines = visible.split('\n').map((line) =>
    line
      .replace(/^[#*>\s]+|^Title: /g, '')
      .replaceAll('’', "'")
      .trim(),
  );
  const opening = lines.filter(Boolean).slice(0, 4);
  // A scraper may have run the page's lines together.
  const sentences = opening.flatMap((line) => line.split(/(?<=[.!?…]) +/, 3));
  if ([title, ...sentences].some((line) => CHALLENGE.test(line))) return failed('a CAPTCHA or bot check, not the page');
  const error =
    [title, opening[0] ?? ''].find((line) => ERROR_LINE.test(line)) ?? opening.find((line) => ERROR_PHRASE.test(line));
  return error ? failed(`an error page: "${error.slice(0, 80)}"`) : undefined;
}

export function isGarbled(text: string): boolean {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  return sample.length - sample.replace(DAMAGE, '').length > sample.length * 0.1;
}
