const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}';
const TIME = new RegExp(
  String.raw`\b(?:19|20)\d\d\b|\d ${MONTH}\b|\b${MONTH}\.? \d|\d:\d\d|\d/\d\d?/\d|\d[ ‑-](?:hour|day|week|month|year)|\b[Ww]eeks? \d|\d[年月日]`,
);
const MONEY = /[$€£¥] ?\d|\b(?:USD|EUR|GBP) ?\d|\d ?(?:[万亿]?元|dollars|euros|pounds|USD|EUR|€)/;
/** A number that is no year, day of a month, part of a name or mark of a list. */
const FIGURE = new RegExp(
  String.raw`(?<![\w.,:(‑-]|\p{Lu}\p{L}{1,20} )\d[\d,.]{0,20}(?<!\b(?:19|20)\d\d[,.]?)(?![\d年月日)]|[,.]\d|D\b| ${MONTH}\b)|\d ?%|${MONEY.source}`,
  'u',
);

const ASKS_TIME = /^(?:(?:by|until|since) )?when\b|\b(?:what|which) (?:date|day|month|year)\b|何时|什么时候/i;
const ASKS_MONEY = /\b(?:what|how much)\b.{0,60}\b(?:costs?|prices?|budget|fees?)\b|费用|价格|成本/i;
const ASKS_FIGURE = /\bhow (?:many|much|long)\b|\blimits?\b|多少|估算/i;

export function hasFigure(text: string): boolean {
  return FIGURE.test(text);
}

/** A share or a sum is more often a result than a detail of method. */
export function hasShareOrSum(text: string): boolean {
  return /\d ?%/.test(text) || MONEY.test(text);
}

export function asksForTime(question: string): boolean {
  return ASKS_TIME.test(question);
}

/** For a question that calls for a date, a sum or a figure, tests whether a text gives one. */
export function kindSought(question: string): ((text: string) => boolean) | undefined {
  if (asksForTime(question)) return (text) => TIME.test(text);
  if (ASKS_MONEY.test(question)) return (text) => MONEY.test(text);
  return ASKS_FIGURE.test(question) ? hasFigure : undefined;
}
