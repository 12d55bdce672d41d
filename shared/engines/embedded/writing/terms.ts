import { hasCjk, keywords } from '../../../text/words.ts';
import { REQUEST } from './questions.ts';

/** Words for what questions commonly ask about, where an answer is apt to use another of the group. */
const SYNONYMS = [
  'limit quota maximum cap ceiling',
  'cost price fee expense budget',
  'measure evaluate assess method methodology metric',
  'risk hazard threat danger',
  'benefit advantage',
  'challenge difficulty obstacle drawback',
  'grant subsidy',
  'allow permit prohibit restrict forbid',
  'route path',
  'normal standard usual regular',
  'trend growth',
  'revenue sales turnover',
  'staff employee workforce headcount personnel',
  'schedule timeline timetable deadline',
  'quantity amount',
  '费用 价格 成本 定价',
  '覆盖 纳入 涵盖',
];
/** Endings that the English stemmer leaves: its superlative, and the commonest of other European languages. */
const INFLECTION = /(?<=\p{L}{4})(?:est|e[nt]|ent|ad[oa]|an|[aeo]|[аеиоуыя][вймхяе]?)$/u;
const CANONICAL = new Map(SYNONYMS.map(roots).flatMap((group) => group.map((term) => [term, group[0]!] as const)));

/** Words that ask for something, and that an answer need not repeat. */
const ASKING = new Set(
  roots(`please question exactly apply mean main key core recent latest current currently available well enough
    affect change get use need make give include tell know detail overview information like kind way perform happen
    least best compare
    确认 怎样 多少 主要 最新 目前 情况 大致 估算`),
);

/** A text's keywords, with each synonym replaced by the first of its group, and each date by its year. */
export function termsOf(text: string): Set<string> {
  return new Set(roots(text.replace(/\b(\d{4})-\d\d-\d\d\b/g, '$1')).map((term) => CANONICAL.get(term) ?? term));
}

/** The terms of a question that an answer would share. */
export function questionTerms(question: string): string[] {
  const bare = question
    .replace(REQUEST, '')
    .replace(
      /\bthis (?:week|month|year)\b|\bhow (?:large|big|high)\b|本月|本周|核心|看点|根据|[和与及或在中该]/gi,
      ' ',
    );
  const terms = [...termsOf(bare)];
  const telling = terms.filter((term) => !ASKING.has(term) && !(term.length === 1 && hasCjk(term)));
  return telling.length > 0 ? telling : terms;
}

/** Without codes for single items, such as "AB-12", which a source may cover only as a group. */
export function withoutCodes(question: string, isKnown: (code: string) => boolean = () => false): string {
  return question.replace(/\b[A-Z]{2,10}[‑-]\d{1,8}\b/g, (code) => (isKnown(code) ? code : ''));
}

function roots(text: string): string[] {
  return keywords(text).map((term) => term.replace(INFLECTION, ''));
}
