import { type Quantity, tidy } from './quantity.ts';
import { scanQuantities } from './scan.ts';
import { conversions, dimensionOf } from './units.ts';

type Token = string | number;

/** Numbers that arithmetic brings along, for percentages and growth rates. They may scale an operand, or be the 1 of "a / b - 1". */
const CONSTANTS = new Set([1, 100]);
const MAX_LENGTH = 500;

/** Evaluates + - * / and brackets; NaN if the tokens are no expression. */
function evaluate(tokens: Token[]): number {
  let at = 0;
  const factor = (): number => {
    const token = tokens[at++];
    if (token === '-') return -factor();
    if (token !== '(') return typeof token === 'number' ? token : NaN;
    const value = sum();
    return tokens[at++] === ')' ? value : NaN;
  };
  const product = (): number => {
    let value = factor();
    while (tokens[at] === '*' || tokens[at] === '/') value = tokens[at++] === '*' ? value * factor() : value / factor();
    return value;
  };
  const sum = (): number => {
    let value = product();
    while (tokens[at] === '+' || tokens[at] === '-')
      value = tokens[at++] === '+' ? value + product() : value - product();
    return value;
  };
  const value = sum();
  return at === tokens.length ? value : NaN;
}

/** The operands and tokens of an expression. Operators are cut out first, so that "5-3" is not read as a range. */
function parse(expression: string): { operands: Quantity[]; tokens: Token[]; constants: Set<Quantity> } {
  const [operands, tokens, constants] = [[] as Quantity[], [] as Token[], new Set<Quantity>()];
  const pieces = expression
    .replace(/[×·]|(?<=[\s\d])x(?= ?[\d$(])/g, '*')
    .replace(/÷/g, '/')
    .replace(/[−–]/g, '-')
    .replace(/（/g, '(')
    .replace(/）/g, ')')
    .split(/([-+*/()])/)
    .filter((piece) => piece.trim());
  let unit: string | undefined;
  for (const [index, piece] of pieces.entries()) {
    const operand = /^[-+*/()]$/.test(piece) ? undefined : scanQuantities(piece).find(({ kind }) => kind !== 'name');
    if (!operand) {
      tokens.push(piece);
      continue;
    }
    operands.push(operand);
    unit ??= operand.unit;
    const isScaling = /^[*/]$/.test(pieces[index - 1] ?? '') || pieces[index + 1] === '*';
    const isCount = pieces[index - 1] === '/' && pieces[index - 2] === ')' && operand.value === operands.length - 1;
    if (isCount || (CONSTANTS.has(operand.value) && (isScaling || /[*/%]/.test(pieces.join('')))))
      constants.add(operand);
    tokens.push(
      operand.unit === '%' ? operand.value / 100 : operand.value * (conversions(operand.unit, unit).at(-1) ?? 1),
    );
  }
  return { operands, tokens, constants };
}

/**
 * The result of a derivation such as "(150 - 120) / 120 = 25%", if the arithmetic is right to the digits shown and
 * `isGiven` accepts its operands.
 */
export function derivedResult(derivation: string, isGiven: (operand: Quantity) => boolean): Quantity | undefined {
  const sides = derivation.slice(0, MAX_LENGTH).split(/[=≈＝]/);
  const [result] = sides.length > 1 ? scanQuantities(sides.at(-1)?.trim() ?? '') : [];
  const { operands, tokens, constants } = parse(sides[0] ?? '');
  const facts = operands.filter((operand) => !constants.has(operand));
  if (!result || operands.length < 2 || facts.length === 0 || !facts.every(isGiven)) return undefined;

  const value = evaluate(tokens);
  const units = facts.flatMap(({ unit }) => (unit && unit !== '%' ? unit : []));
  const isSum = !tokens.includes('*') && !tokens.includes('/');
  if (isSum && new Set(units.map(dimensionOf)).size > 1) return undefined;
  const isShare = result.unit === '%' || result.unit === 'pp';
  const isRatio = isShare || result.unit === 'x';
  const inHundredths = facts.some(({ unit }) => unit === '%')
    ? !tokens.includes(100)
    : tokens.includes('/') && !operands.some((operand) => constants.has(operand) && operand.value === 100);
  let factors = [isShare && inHundredths ? 100 : 1];
  if (!result.unit && facts.every(({ unit }) => unit === '%')) factors = [1, 100];
  else if (result.unit && units[0] && (isSum || !isRatio)) factors = conversions(units[0], result.unit);
  const isRight = factors.some((factor) => Math.abs(tidy(value * factor) - result.value) <= result.step * 0.500001);
  if (!isRight) return undefined;
  // "150 - 120 = 30" is in dollars if its operands are.
  const inherited = result.unit ? [] : facts.map(({ unit }) => ({ ...result, unit }));
  return { ...result, incidental: false, alternatives: inherited };
}
