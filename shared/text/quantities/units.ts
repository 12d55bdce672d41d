import { anyOf, matchAt } from './patterns.ts';

/** A unit, its size within its dimension, and its spellings. Lower-case spellings of three letters or more match in any case. */
type UnitRow = [unit: string, size: number, spellings: string];

const CURRENCIES: Record<string, string> = {
  USD: '$|US$|U.S.$|usd|dollar|dollars|US dollars|U.S. dollars|美元|美金',
  EUR: '€|eur|euro|euros|欧元',
  GBP: '£|gbp|pounds sterling|英镑',
  CNY: '¥|CN¥|cny|rmb|yuan|renminbi|元|元人民币|人民币|块钱',
  JPY: 'JP¥|jpy|yen|日元|円',
  INR: '₹|inr|Rs|Rs.|rupee|rupees|卢比',
  KRW: '₩|krw|韩元',
  HKD: 'HK$|hkd|港元|港币',
  CAD: 'C$|CA$|CAD|Canadian dollars|加元',
  AUD: 'A$|AU$|AUD|Australian dollars|澳元',
  SGD: 'S$|sgd|Singapore dollars',
  NZD: 'NZ$|nzd',
  TWD: 'NT$|twd|新台币',
  BRL: 'R$|brl|reais',
  CHF: 'chf|Swiss francs|瑞士法郎',
  RUB: '₽|RUB|rubles|roubles|卢布',
  SEK: 'SEK',
  NOK: 'NOK',
  DKK: 'DKK',
  MXN: 'MXN',
};

const DIMENSIONS: Record<string, UnitRow[]> = {
  share: [
    ['%', 1, '%|\\%|percent|per cent|pct'],
    ['‰', 0.1, '‰'],
  ],
  points: [
    ['pp', 1, 'pp|percentage point|percentage points|percentage-point|个百分点|百分点'],
    ['bp', 0.01, 'bp|basis point|basis points|个基点'],
  ],
  factor: [['x', 1, 'x|X|×|fold|倍']],
  data: [
    ['byte', 1, 'byte|bytes|字节'],
    ['KB', 1e3, 'KB|kB|kb|kib|kilobyte|kilobytes'],
    ['MB', 1e6, 'MB|mb|mib|megabyte|megabytes'],
    ['GB', 1e9, 'GB|gb|gib|gigabyte|gigabytes'],
    ['TB', 1e12, 'TB|tb|tib|terabyte|terabytes'],
    ['PB', 1e15, 'PB|pib|petabyte|petabytes'],
  ],
  bandwidth: [
    ['kbps', 1, 'kbps'],
    ['Mbps', 1e3, 'mbps'],
    ['Gbps', 1e6, 'gbps'],
  ],
  time: [
    ['ns', 1e-9, 'ns|nanosecond|nanoseconds|纳秒'],
    ['µs', 1e-6, 'µs|microsecond|microseconds|微秒'],
    ['ms', 1e-3, 'ms|millisecond|milliseconds|毫秒'],
    ['s', 1, 's|sec|secs|second|seconds|秒|秒钟'],
    ['min', 60, 'min|mins|minute|minutes|分钟'],
    ['h', 3600, 'h|hr|hrs|hour|hours|小时|个小时'],
    ['day', 86_400, 'day|days|天'],
    ['week', 604_800, 'week|weeks|周|星期|个星期'],
  ],
  calendar: [
    ['month', 1, 'month|months|个月'],
    ['year', 12, 'yr|yrs|year|years|年|岁|周岁|周年'],
    ['decade', 120, 'decade|decades'],
  ],
  length: [
    ['nm', 1e-9, 'nm|nanometer|nanometers|nanometre|nanometres|纳米'],
    ['µm', 1e-6, 'µm|um|micron|microns|micrometer|micrometers|micrometre|micrometres|微米'],
    ['mm', 1e-3, 'mm|millimeter|millimeters|millimetre|millimetres|毫米'],
    ['cm', 0.01, 'cm|centimeter|centimeters|centimetre|centimetres|厘米'],
    ['m', 1, 'm|meter|meters|metre|metres|米'],
    ['km', 1e3, 'km|KM|kilometer|kilometers|kilometre|kilometres|公里|千米'],
    ['inch', 0.0254, 'inch|inches|英寸'],
    ['ft', 0.3048, 'ft|foot|feet|英尺'],
    ['mile', 1609.344, 'mi|mile|miles|英里'],
  ],
  area: [
    ['m²', 1, 'm²|m2|sqm|sq m|square meters|square metres|平方米|平米|㎡'],
    ['km²', 1e6, 'km²|km2|sq km|square kilometers|square kilometres|平方公里|平方千米'],
    ['ft²', 0.09290304, 'ft²|sqft|sq ft|sq. ft|square feet|square foot|square-foot|平方英尺'],
    ['ha', 1e4, 'ha|hectare|hectares|公顷'],
    ['acre', 4046.8564224, 'acre|acres|英亩'],
  ],
  mass: [
    ['mg', 1e-3, 'mg|milligram|milligrams|毫克'],
    ['g', 1, 'g|gram|grams|克'],
    ['kg', 1e3, 'kg|KG|kilogram|kilograms|公斤|千克'],
    ['t', 1e6, 't|ton|tons|tonne|tonnes|metric tons|吨'],
    ['lb', 453.59237, 'lb|lbs|pound|pounds|磅'],
    ['oz', 28.349523125, 'oz|ounce|ounces|盎司'],
  ],
  volume: [
    ['ml', 1, 'ml|mL|milliliters|millilitres|毫升'],
    ['l', 1e3, 'L|liter|liters|litre|litres|升'],
    ['gal', 3785.411784, 'gallon|gallons|加仑'],
  ],
  speed: [
    ['km/h', 1, 'km/h|kph'],
    ['mph', 1.609344, 'mph|miles per hour'],
  ],
  power: [
    ['W', 1, 'W|watt|watts|瓦'],
    ['kW', 1e3, 'kW|KW|kilowatt|kilowatts|千瓦'],
    ['MW', 1e6, 'MW|megawatt|megawatts|兆瓦'],
    ['GW', 1e9, 'GW|gigawatt|gigawatts|吉瓦'],
  ],
  energy: [
    ['Wh', 1, 'Wh'],
    ['kWh', 1e3, 'kwh|kilowatt-hours|千瓦时'],
    ['MWh', 1e6, 'mwh|megawatt-hours|兆瓦时'],
    ['GWh', 1e9, 'gwh|gigawatt-hours'],
    ['TWh', 1e12, 'twh'],
  ],
  frequency: [
    ['Hz', 1, 'Hz|hertz|赫兹'],
    ['kHz', 1e3, 'khz'],
    ['MHz', 1e6, 'mhz'],
    ['GHz', 1e9, 'ghz'],
  ],
  voltage: [
    ['V', 1, 'V|volt|volts|伏'],
    ['kV', 1e3, 'kV|千伏'],
  ],
  celsius: [['°C', 1, '°C|° C|℃|degrees c|degrees celsius|摄氏度']],
  fahrenheit: [['°F', 1, '°F|° F|℉|degrees f|degrees fahrenheit|华氏度']],
  ...Object.fromEntries(Object.entries(CURRENCIES).map(([code, spellings]) => [code, [[code, 1, spellings]]])),
};

const UNITS = new Map<string, { dimension: string; size: number }>();
const SPELLINGS = new Map<string, string>();
for (const [dimension, rows] of Object.entries(DIMENSIONS)) {
  for (const [unit, size, spellings] of rows) {
    UNITS.set(unit, { dimension, size });
    for (const spelling of spellings.split('|')) SPELLINGS.set(spelling, unit);
  }
}

const SCALES = new Map<string, number>(
  Object.entries({
    dozen: 12,
    'hundred|百': 100,
    'thousand|thousands|k|K|千': 1e3,
    '万|萬': 1e4,
    'lakh|hundred thousand|十万': 1e5,
    'million|millions|mn|mln|mio|M|MM|百万': 1e6,
    'crore|千万': 1e7,
    'hundred million|亿|億': 1e8,
    'billion|billions|bn|Bn|BN|bln|b|B|十亿': 1e9,
    百亿: 1e10,
    千亿: 1e11,
    'trillion|trillions|tn|trn|T|万亿': 1e12,
  }).flatMap(([spellings, scale]) => spellings.split('|').map((spelling) => [spelling, scale] as const)),
);

/** Reads one of a table's words at an offset, after an optional space or hyphen. */
function reader<T>(table: Map<string, T>): (text: string, at: number) => { meaning: T; end: number } | undefined {
  const pattern = new RegExp(`[ -]?(${anyOf(table.keys())})(?!(?<=[a-z])[a-z]|(?<=\\b[a-z])[-&.][a-z])`, 'iy');
  return (text, at) => {
    const written = matchAt(pattern, text, at)?.[1];
    if (!written) return undefined;
    const meaning = table.get(written) ?? (written.length > 2 ? table.get(written.toLowerCase()) : undefined);
    return meaning === undefined ? undefined : { meaning, end: pattern.lastIndex };
  };
}

export const readUnit = reader(SPELLINGS);
export const readScale = reader(SCALES);

const PREFIXES = [...SPELLINGS]
  .filter(([spelling, unit]) => unit in CURRENCIES && /[$€£¥₹₩₽]|^(?:[A-Za-z]{2,3}\.?|人民币)$/.test(spelling))
  .flatMap(([spelling]) => (/^[a-z]+$/.test(spelling) ? spelling.toUpperCase() : spelling));
const CURRENCY_BEFORE = new RegExp(`(?<![A-Za-z](?=[A-Za-z]))(${anyOf(PREFIXES)})(?: ?[$¥])? ?$`);

/** The currency that `lead` ends with, and how many characters it takes. */
export function currencyBefore(lead: string): { unit: string; length: number } | undefined {
  const [whole, written] = CURRENCY_BEFORE.exec(lead) ?? [];
  const unit = written && (SPELLINGS.get(written) ?? SPELLINGS.get(written.toLowerCase()));
  return whole && unit ? { unit, length: whole.length } : undefined;
}

export function isCurrency(unit: string | undefined): boolean {
  return unit !== undefined && unit in CURRENCIES;
}

export function dimensionOf(unit: string | undefined): string | undefined {
  return unit === undefined ? undefined : UNITS.get(unit)?.dimension;
}

/** What one `from` may be in `to`: nothing across dimensions, and two factors for data, where a kilo is 1,000 or 1,024. */
export function conversions(from: string | undefined, to: string | undefined): number[] {
  if (from === to) return [1];
  const [source, target] = [UNITS.get(from ?? ''), UNITS.get(to ?? '')];
  if (!source || source.dimension !== target?.dimension) return [];
  const factor = source.size / target.size;
  return source.dimension === 'data' ? [factor, 1024 ** Math.round(Math.log10(factor) / 3)] : [factor];
}
