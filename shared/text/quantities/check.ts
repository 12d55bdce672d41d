import { counterpart, hedgesAgree, isRounding, meetsBound, valuePairs } from './amount-match.ts';
import { coversDate } from './dates.ts';
import { derivedResult } from './derivation.ts';
import type { Quantity } from './quantity.ts';
import { findQuantities, scanQuantities } from './scan.ts';

export interface CheckOptions {
  /** Arithmetic such as "120 + 30 = 150". Each supports its result if it is right and its operands are given. */
  derivations?: string[];
  /** Allows no rounding, and no comparison that merely follows ("more than 40" from "43"). */
  exact?: boolean;
}

export interface QuantityCheck {
  quantity: Quantity;
  /** `implied` is by rounding or comparison. `different` means that the evidence has another figure in its place. */
  status: 'stated' | 'implied' | 'different' | 'absent';
  /** The evidence's figure, where the status is `implied` or `different`. */
  given?: Quantity;
}

const LIMIT = /\b(?:limit|max|minimum|quota|threshold|cap\b|ceiling)|[上下]限|限[制额]|门槛/i;
const DECLINE =
  /\b(?:f[ae]ll|drop|declin|decreas|down|los[est]|lower|reduc|shr[aiu]nk|contract|deficit|cut|below|less)|[降跌减亏]|下滑/i;

/** The evidence's quantities, each once, with what the wording around them allows. */
interface Givens {
  byKey: Map<string, Quantity[]>;
  all: Quantity[];
  years: Set<number>;
  hasLimit: boolean;
  hasDecline: boolean;
}

function identity({ key, bound, noun, alternatives = [], text }: Quantity): string {
  return [key, bound, noun, text, ...alternatives.map(({ value, unit }) => `${value}${unit}`)].join('|');
}

function addGiven(givens: Givens, quantity: Quantity): void {
  const same = givens.byKey.get(quantity.key) ?? [];
  same.push(quantity);
  givens.byKey.set(quantity.key, same);
  givens.all.push(quantity);
  for (const { year } of quantity.dates ?? []) if (year) givens.years.add(year);
}

function readGivens(evidence: string[]): Givens {
  const has = (pattern: RegExp): boolean => evidence.some((text) => pattern.test(text));
  const givens: Givens = {
    byKey: new Map(),
    all: [],
    years: new Set(),
    hasLimit: has(LIMIT),
    hasDecline: has(DECLINE),
  };
  const distinct = new Map(evidence.flatMap(scanQuantities).map((quantity) => [identity(quantity), quantity]));
  for (const quantity of distinct.values()) addGiven(givens, quantity);
  return givens;
}

/** Whether a quantity can be read as a plain count: "2000" may be no year, and "gave Acme 300" no name. */
function isCountable({ kind, key, value, digits }: Quantity): boolean {
  return kind === 'number' || key === String(value) || digits !== undefined;
}

function states(given: Quantity, claimed: Quantity, givens: Givens, claimsDecline: boolean): boolean {
  if (claimed.kind === 'name') {
    const isSameDigits = claimed.digits !== undefined && (given.digits ?? given.text) === claimed.digits;
    const isSpelled =
      given.kind === 'number' && !given.incidental && given.key === claimed.digits && !/\d/.test(given.text);
    // "GPT-4" may be written "GPT 4", and "Python 3.8.1" is a Python 3.8.
    return (
      given.key === claimed.key ||
      (given.key.startsWith(`${claimed.key}.`) && claimed.key.includes('.')) ||
      isSameDigits ||
      isSpelled ||
      (claimed.digits !== undefined && given.kind === 'name' && given.key.replace(/^\D+/, '') === claimed.digits)
    );
  }
  if (claimed.dates?.some((date) => given.dates?.some((other) => coversDate(other, date, givens.years)))) return true;
  if (!isCountable(claimed) || !isCountable(given) || !hedgesAgree(claimed, given, givens.hasLimit)) return false;
  // "Fell 5%" and "-5%" say the same.
  return valuePairs(claimed, given).some(
    ({ claim, value }) =>
      claim.value === value || (claim.value === -value && (value < 0 ? claimsDecline : givens.hasDecline)),
  );
}

function checkOne(quantity: Quantity, givens: Givens, claimsDecline: boolean): QuantityCheck {
  const isStated = (given: Quantity): boolean => states(given, quantity, givens, claimsDecline);
  if (givens.byKey.get(quantity.key)?.some(isStated) || givens.all.some(isStated))
    return { quantity, status: 'stated' };
  if (quantity.kind !== 'number') {
    const stem = (key: string): string => key.replace(/\d+/g, '0');
    const given = givens.all.find(
      ({ kind, key }) => kind === quantity.kind && stem(key).startsWith(stem(quantity.key)),
    );
    return { quantity, status: given ? 'different' : 'absent', given };
  }
  const rounded = givens.all.find(
    (given) =>
      given.kind === 'number' &&
      valuePairs(quantity, given).some(({ claim, value }) => isRounding(quantity, claim, value)),
  );
  if (rounded) return { quantity, status: 'implied', given: rounded };
  const rival = counterpart(quantity, givens.all);
  if (!rival) return { quantity, status: 'absent' };
  return {
    quantity,
    status: meetsBound(quantity, rival.given, rival.claim.value, rival.value) ? 'implied' : 'different',
    given: rival.given,
  };
}

/** How the evidence bears on each quantity of a claim. */
export function checkQuantities(claim: string, evidence: string[], derivations: string[] = []): QuantityCheck[] {
  const quantities = findQuantities(claim);
  if (quantities.length === 0) return [];
  const givens = readGivens(evidence);
  for (const derivation of derivations) {
    const result = derivedResult(derivation, (operand) => checkOne(operand, givens, true).status === 'stated');
    if (result) addGiven(givens, result);
  }
  const claimsDecline = DECLINE.test(claim);
  return quantities.map((quantity) => checkOne(quantity, givens, claimsDecline));
}

/** The quantities of a claim that the evidence does not give. */
export function unsupportedQuantities(
  claim: string,
  evidence: string[],
  { derivations, exact }: CheckOptions = {},
): Quantity[] {
  return checkQuantities(claim, evidence, derivations)
    .filter(({ status }) => status !== 'stated' && (exact || status !== 'implied'))
    .map(({ quantity }) => quantity);
}
