import { MONTH_NAMES, monthNumber } from '../text/months.ts';
import { isWideRow } from './markdown/tables.ts';

const MONTH = String.raw`(?<name>${MONTH_NAMES.toLowerCase()})\.?`;
const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const DAY = String.raw`(?<day>\d{1,2})(?:st|nd|rd|th)?`;
const SPELLINGS = [
  String.raw`${YEAR} ?[-/.年] ?(?<month>\d{1,2})(?: ?[-/.月] ?${DAY} ?日?| ?月)?`,
  String.raw`${MONTH} ${DAY},? ${YEAR}`,
  String.raw`(?:${DAY}[ -])?${MONTH},?[ -]${YEAR}`,
  String.raw`(?<first>\d{1,2})(?<separator>[-/.])(?<second>\d{1,2})[-/.]${YEAR}`,
  YEAR,
].map((spelling) => new RegExp(String.raw`^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?${spelling}(?!\d)`, 'i'));

const TOP_CHARACTERS = 1500;
const DATELINE_LINES = 6;
const LABEL =
  /(?:^|[|·•–—(（.;] ?| (?=[更修发生成日]))(?:(?<revised>(?:last )?(?:updated|revised|modified)|更新|修订)|(?:first )?published|publication|posted|effective|issued?|dated?|发布|发表|生效|发文|成文|日期)(?:[ _]?(?:time|date|on|at|from|as of|时间|日期|于))?[:：|"' ]{1,5}/gi;

/** The date at the start of a text as YYYY, YYYY-MM or YYYY-MM-DD: as much of it as is beyond doubt. */
export function parseDate(text: string): string | undefined {
  return leadingDate(text.trim().slice(0, 60))?.date;
}

/** The date that a document gives itself near its top: after a label such as "Published", or alone on a line. */
export function statedDate(text: string): string | undefined {
  const lines = text
    .slice(0, TOP_CHARACTERS)
    .split('\n')
    .map((line) => line.replace(/\*+|^[-#>_\s]+/g, '').trim())
    .filter(Boolean);
  // A row that is more than a label and a value gives the date of something else.
  const labelled = lines
    .filter((line) => !isWideRow(line))
    .flatMap((line) =>
      [...line.matchAll(LABEL)].flatMap(({ 0: label, index, groups }) => {
        const rest = line.slice(index + label.length);
        const date = parseDate(rest);
        // Four digits that a sentence carries on from may be anything.
        return date && !/^\d{4},? \p{L}{2}/u.test(rest) ? [{ date, isRevision: Boolean(groups?.revised) }] : [];
      }),
    );
  return (labelled.find(({ isRevision }) => isRevision) ?? labelled[0])?.date ?? dateline(lines);
}

/** "4 March 2025", "By A. Writer | March 4, 2025" or "OSLO, March 4, 2025 — ...". */
function dateline(lines: string[]): string | undefined {
  for (const line of lines.slice(0, DATELINE_LINES)) {
    const byline = /^(?:by [^|·,]{1,60}[|·,]|\p{Lu}[\p{Lu} .]{2,30},(?: [\p{L}.]{2,12},)?) /iu.exec(line)?.[0] ?? '';
    const found = leadingDate(line.slice(byline.length));
    if (!found || found.date.length === 4) continue;
    const rest = line.slice(byline.length + found.length);
    const isPlace = /^\p{Lu}{3}/u.test(byline);
    if (/^(?:[ ,T]{1,2}\d\d?:\d\d.{0,16})?$/.test(rest) || (isPlace && /^ ?[—–(/-]/.test(rest))) return found.date;
  }
  return undefined;
}

function leadingDate(text: string): { date: string; length: number } | undefined {
  for (const spelling of SPELLINGS) {
    const match = spelling.exec(text);
    if (!match) continue;
    const { year, name, first, second, separator, ...numbers } = match.groups!;
    let [month, day] = [name ? monthNumber(name) : Number(numbers.month), Number(numbers.day)];
    const [a, b] = [Number(first), Number(second)];
    // 03/04/2025 is March in one country and April in another, which leaves the year.
    if (a > 12 || a === b || separator === '.') [day, month] = [a, b];
    else if (b > 12) [month, day] = [a, b];
    const known = month >= 1 && month <= 12 ? (day >= 1 && day <= 31 ? [month, day] : [month]) : [];
    return { date: [year, ...known.map((part) => String(part).padStart(2, '0'))].join('-'), length: match[0].length };
  }
  return undefined;
}
