import { evaluate, type Operand, type Token } from './arithmetic.ts';
import { convertsPeriod } from './periods.ts';
import { type Amount, amountOf, type Quantity } from './quantity.ts';
import { scanQuantities } from './scan.ts';
import { conversions } from './units.ts';

/** Finds an operand in the evidence. */
type Lookup = (operand: Quantity) => Quantity | undefined;

const MAX_CHARACTERS = 500;
const OPERATOR = /([-+*/()])/;
const HUNDREDTHS = new Set<string | undefined>(['%', 'pp']);

/** Operators are cut out first, so that "5-3" is not read as a range. "× 100" only turns a ratio into a percentage, and "/kWh" divides nothing. */
function piecesOf(expression: string): string[] {
  return expression
    .replace(/[×·]|(?<=[\s\d)])x(?= ?[\d$(])/g, '*')
    .replace(/÷/g, '/')
    .replace(/(?<=\d)\/\p{L}+(?![\p{L}\d]|[ $]\d)/gu, '')
    .replace(/[−–]/g, '-')
    .replace(/(?<=\/.*)\* ?100%?\s*$/, '')
    .split(OPERATOR)
    .map((piece) => piece.trim())
    .filter(Boolean);
}

function termOf({ value, unit }: Amount): Operand {
  return HUNDREDTHS.has(unit) ? { value: value / 100, unit: '%' } : { value, unit };
}

/** Arithmetic brings some numbers of its own: the whole in "a / b - 1" and "100% - a", and the count of a mean. */
function isConstant(operand: Quantity, pieces: string[], index: number, operandsBefore: number): boolean {
  if (pieces[index - 1] === '/' && pieces[index - 2] === ')')
    return operand.value === operandsBefore && pieces.includes('+');
  return termOf(operand).value === 1 && pieces.some((piece) => /[/%]/.test(piece));
}

/** The expression with the evidence's own amounts as operands, and the scale that a bare operand left out. */
function resolve(pieces: string[], lookUp: Lookup): { tokens: Token[]; omittedScale: number } | undefined {
  const tokens: Token[] = [];
  let [facts, operands, omittedScale] = [0, 0, 1];
  let period: string | undefined;
  for (const [index, piece] of pieces.entries()) {
    const operand = OPERATOR.test(piece) ? undefined : scanQuantities(piece).at(-1);
    if (!operand) {
      tokens.push(piece);
      continue;
    }
    const isOwn =
      isConstant(operand, pieces, index, operands++) || convertsPeriod(period, operand.value, pieces[index - 1]);
    const given = isOwn ? operand : lookUp(operand);
    if (!given) return undefined;
    period = given.per;
    if (given !== operand) facts++;
    const amount = operand.unit ? operand : given;
    if (operand.scale === 1 && amount.value !== operand.value) omittedScale = amount.scale ?? 1;
    tokens.push(termOf(amount));
  }
  return facts > 0 && operands > 1 ? { tokens, omittedScale } : undefined;
}

/** What one of the written result may be worth in the outcome's terms. */
function worthsOf(result: Quantity, outcome: Operand, omittedScale: number): number[] {
  const isRatio = outcome.unit === '%' || outcome.unit === 'x';
  if (HUNDREDTHS.has(result.unit)) return isRatio ? [0.01] : [];
  if (result.unit) return isRatio && result.unit === 'x' ? [1] : conversions(result.unit, outcome.unit);
  return isRatio ? [1, 0.01] : [1, omittedScale];
}

/** The result of a derivation such as "(150 - 120) / 120 = 25%", if it is right to the digits shown. */
export function derivedResult(derivation: string, lookUp: Lookup): Quantity | undefined {
  const [expression = '', ...results] = derivation.slice(0, MAX_CHARACTERS).normalize('NFKC').split(/[=≈]/);
  const [result] = scanQuantities(results.at(-1)?.trim() ?? '');
  const resolved = resolve(piecesOf(expression), lookUp);
  if (!result || !resolved) return undefined;

  const outcome = evaluate(resolved.tokens);
  const worth = worthsOf(result, outcome, resolved.omittedScale).find(
    (size) => Math.abs(outcome.value / size - result.value) <= result.step * 0.500001,
  );
  if (worth === undefined) return undefined;
  const inUnit = (unit: string | undefined, factor = 1): Amount =>
    amountOf(result.value * worth * factor, result.step * worth * factor, unit);
  const alternatives = [
    ...(outcome.unit === '%' ? [inUnit('pp', 100)] : [inUnit(outcome.unit)]),
    ...(outcome.unit === '%' || outcome.unit === 'x' ? [inUnit('%', 100)] : []),
  ];
  return { ...result, kind: 'number', alternatives };
}
