import { LOCALES } from '../locales.ts';
import { isForeign } from './language.ts';
import { matchAt, normalize } from './patterns.ts';
import { CURRENCIES, UNITS } from './units.ts';

/** A scale, such as 1,000,000, or a unit. */
type Meaning = number | string;
type VocabularyEntry = [spelling: string, meaning: Meaning];

/** Everyday spellings that `Intl` lacks. Any other word is no unit to code, which then leaves the figure to the judge. */
const INFORMAL: Record<string, Meaning> = {
  十: 10,
  dozen: 12,
  'hundred|百': 100,
  'thousands|k|千': 1e3,
  'millions|mn|mln|MM': 1e6,
  'billions|b|bn|Bn|bln': 1e9,
  'tn|trn': 1e12,
  '\\%|per cent': '%',
  'percentage point|percentage points|percentage-point|个百分点': 'pp',
  'bps|basis points|个基点': 'bp',
  'x|X|×|fold|倍': 'x',
  'KB|kb|kib': 'kilobyte',
  mib: 'megabyte',
  gib: 'gigabyte',
  '℃|degrees c': 'celsius',
  秒: 'second',
  个小时: 'hour',
  '岁|周岁|周年': 'year',
  decades: 'decade',
  'ton|tons|tonne|tonnes|吨': 't',
  'mcg|micrograms|微克': 'µg',
  'milligrams|毫克': 'mg',
  公斤: 'kilogram',
  千米: 'kilometer',
  'square meters|square metres|平方米': 'm²',
  'square kilometers|square kilometres|平方公里': 'km²',
  'square feet|sq ft': 'ft²',
  'kilowatts|千瓦': 'kW',
  'megawatts|兆瓦': 'MW',
  gigawatts: 'GW',
  千瓦时: 'kWh',
  兆瓦时: 'MWh',
  'RMB|元|元人民币': 'CNY',

  円: 'JPY',
  'Rs|Rs.': 'INR',
};
const INTL_UNITS = Intl.supportedValuesOf('unit').filter(
  (unit) => UNITS.has(unit) || /percent|bit|celsius|fahr/.test(unit),
);
/** One count for each plural form. */
const COUNTS = [1, 2, 5, 1.5];

const SPACED_LETTER = /[^\P{L}\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}ー]|\p{M}/u;

/** What a locale writes beside a number. */
function wordsOf(locale: string, options: Intl.NumberFormatOptions, counts = COUNTS): string[] {
  const format = new Intl.NumberFormat(locale, { minimumFractionDigits: 0, ...options });
  return counts.flatMap((count) => format.format(count).split(/\d/).at(-1)!.trim() || []);
}

function scalesOf(locale: string): VocabularyEntry[] {
  return (['long', 'short'] as const).flatMap((compactDisplay) => {
    const format = new Intl.NumberFormat(locale, { notation: 'compact', compactDisplay });
    const counts = [3, 4, 5, 6, 7, 8, 9, 12].flatMap((power) => COUNTS.map((count) => count * 10 ** power));
    return counts.flatMap((count): VocabularyEntry[] => {
      const [, digits, word] = /^([\d,.]+)\s?(\p{L}.*)$/u.exec(format.format(count)) ?? [];
      if (!digits || !word) return [];
      const scale = 10 ** Math.round(Math.log10(count / Number(digits.replace(',', '.'))));
      // One letter means something else in each language.
      if (locale !== 'en' && /^[A-Za-z]\.?$/.test(word)) return [];
      return [word, word.replace(/\.$/, '')].map((spelling) => [spelling, scale]);
    });
  });
}

function unitsOf(locale: string): VocabularyEntry[] {
  const displays = locale === 'en' ? (['long', 'short', 'narrow'] as const) : (['long'] as const);
  return INTL_UNITS.flatMap((unit) =>
    displays
      .flatMap((unitDisplay) => wordsOf(locale, { style: 'unit', unit, unitDisplay }))
      .filter((word) => !/^(?:in|[Bdwy″′°])$/.test(word))
      .map((word): VocabularyEntry => [word, unit === 'percent' ? '%' : unit]),
  );
}

function currenciesOf(locale: string): VocabularyEntry[] {
  const names = (currency: string): string[] =>
    wordsOf(locale, { style: 'currency', currency, currencyDisplay: 'name' });
  // The word that two countries' dollars share is the bare "dollar".
  const dollars = names('CAD').flatMap((name) => name.split(' ').filter((word) => names('USD').join().includes(word)));
  // In English and German the country comes first, and is often left out: "francs", "Kronen".
  const spellings = (name: string): string[] =>
    /^(?:en|de)$/.test(locale) ? [name, name.replace(/.* (?!real$)/i, '')] : [name];
  return [
    ...CURRENCIES.flatMap((currency) =>
      names(currency)
        .flatMap(spellings)
        .map((name): VocabularyEntry => [name, currency]),
    ),
    ...dollars.filter((word) => !/^[a-z]{1,3}$/.test(word)).map((word): VocabularyEntry => [word, 'USD']),
  ];
}

function signs(): VocabularyEntry[] {
  const currencies = (['narrowSymbol', 'symbol', 'code'] as const).flatMap((currencyDisplay) =>
    ['en', 'en-CA', 'zh'].flatMap((locale) =>
      CURRENCIES.map((currency): VocabularyEntry => {
        const parts = new Intl.NumberFormat(locale, { style: 'currency', currency, currencyDisplay }).formatToParts(1);
        return [parts.find(({ type }) => type === 'currency')!.value, currency];
      }),
    ),
  );
  return [
    ...Object.entries(INFORMAL).flatMap(([words, meaning]) =>
      words.split('|').map((word): VocabularyEntry => [word, meaning]),
    ),
    ...[...UNITS.keys()].map((unit): VocabularyEntry => [unit, unit]),
    // "R" and "kr" are the signs of too much else.
    ...currencies.filter(([sign]) => !/^[A-Za-z]{1,2}$/.test(sign)),
  ];
}

/** The words for scales and units in some languages. */
export interface Vocabulary {
  /** The longest spelling at an offset, after an optional space or hyphen, with all that it may mean. */
  at(text: string, at: number): { scales: number[]; units: string[]; end: number } | undefined;
}

class LocaleWords implements Vocabulary {
  private readonly meanings = new Map<string, Meaning[]>();

  /** The length of the longest spelling that each character begins. */
  private readonly longest = new Map<string, number>();

  constructor(locales: string[]) {
    const words = locales.flatMap((locale) => [...scalesOf(locale), ...unitsOf(locale), ...currenciesOf(locale)]);
    for (const [spelling, meaning] of [...signs(), ...words]) {
      const key = keyOf(normalize(spelling));
      const initial = key.charAt(0).toLowerCase();
      this.longest.set(initial, Math.max(key.length, this.longest.get(initial) ?? 0));
      this.meanings.set(key, [...new Set([...(this.meanings.get(key) ?? []), meaning])]);
    }
  }

  at(text: string, at: number): ReturnType<Vocabulary['at']> {
    const start = at + Number(/[ -]/.test(text.charAt(at)));
    const room = this.longest.get(text.charAt(start).toLowerCase()) ?? 0;
    for (let end = Math.min(start + room, text.length); end > start; end--) {
      const found = this.meanings.get(keyOf(text.slice(start, end)));
      if (!found || (SPACED_LETTER.test(text.charAt(end - 1)) && SPACED_LETTER.test(text.charAt(end)))) continue;
      // The first letter of "t-shirts" or "M&A" is no unit.
      if (/^[a-z][-&.][a-z]/i.test(text.slice(start, end + 2))) return undefined;
      const scales = found.filter((meaning) => typeof meaning === 'number');
      return { scales, units: found.filter((meaning) => typeof meaning === 'string'), end };
    }
    return undefined;
  }
}

/** Case tells signs apart, as in MB and Mb, but not words. */
function keyOf(spelling: string): string {
  return spelling.length > 2 ? spelling.toLowerCase() : spelling;
}

/** Scales of other languages that are English words too. In a heading or a row, "a £40 bill" is no trillions. */
const ENGLISH_TOO = /[ -]?(?:bill\b|(?:mill|bin|bio)\b(?!\.)|(?:bi|tri)-)/iy;

const built = new Map<boolean, Vocabulary>();

/** English and Chinese text has only its own words, so that "3 pies" are not the Spanish for three feet. */
export function vocabularyOf(language: string | undefined): Vocabulary {
  const isOwn = language === 'en' || language === 'zh';
  const locales = isOwn ? LOCALES.filter((locale) => /^(?:en|zh)/.test(locale)) : LOCALES;
  if (!built.has(isOwn)) built.set(isOwn, new LocaleWords(locales));
  const words = built.get(isOwn)!;
  if (language) return words;
  return { at: (text, at) => (matchAt(ENGLISH_TOO, text, at) && !isForeign(text) ? undefined : words.at(text, at)) };
}
