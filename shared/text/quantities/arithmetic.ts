import { conversions, isCurrency } from './units.ts';

/** A percentage is held as a fraction. Dividing like by like gives the unit `x`. */
export interface Operand {
  value: number;
  unit: string | undefined;
}

/** An operand, or one of + - * / ( ). */
export type Token = Operand | string;

const INVALID: Operand = { value: NaN, unit: undefined };

function isRatio({ unit }: Operand): boolean {
  return unit === '%' || unit === 'x';
}

function apply(operator: Token, left: Operand, right: Operand): Operand {
  const factor = left.unit && right.unit ? conversions(right.unit, left.unit).at(-1) : undefined;
  const value = right.value * (factor ?? 1);
  if (operator === '*') {
    // So many hours or litres at a price come to money.
    const takesRight = isRatio(left) || isCurrency(right.unit);
    return { value: left.value * right.value, unit: takesRight ? right.unit : (left.unit ?? right.unit) };
  }
  if (operator === '/')
    return { value: left.value / value, unit: factor || !(left.unit || right.unit) ? 'x' : left.unit };
  if (left.unit && right.unit && !factor && !(isRatio(left) && isRatio(right))) return INVALID;
  return { value: operator === '+' ? left.value + value : left.value - value, unit: left.unit ?? right.unit };
}

/** The value is NaN if the tokens are no expression, or if they add unlike units. */
export function evaluate(tokens: Token[]): Operand {
  let at = 0;
  function operand(): Operand {
    const token = tokens[at++];
    if (token === '-') return apply('-', { value: 0, unit: undefined }, operand());
    if (token !== '(') return typeof token === 'object' ? token : INVALID;
    const inner = sum();
    return tokens[at++] === ')' ? inner : INVALID;
  }
  function chain(operators: Token[], next: () => Operand): Operand {
    let term = next();
    while (operators.includes(tokens[at] ?? '')) term = apply(tokens[at++]!, term, next());
    return term;
  }
  function sum(): Operand {
    return chain(['+', '-'], () => chain(['*', '/'], operand));
  }
  const term = sum();
  return at === tokens.length ? term : INVALID;
}
