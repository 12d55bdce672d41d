import { findQuantities, type Quantity } from './quantities/index.ts';

/** Numbers and dates. A number within a name is no figure, since it tells things apart. */
export function figuresIn(text: string): Quantity[] {
  return findQuantities(text).filter(({ kind }) => kind !== 'name');
}

function splice(text: string, figures: Quantity[], replace: (figure: Quantity) => string): string {
  const pieces = figures.map(
    (figure, index) => text.slice(figures[index - 1]?.end ?? 0, figure.start) + replace(figure),
  );
  return pieces.join('') + text.slice(figures.at(-1)?.end ?? 0);
}

export function withoutFigures(text: string): string {
  return splice(text, figuresIn(text), () => '#');
}

export function differInFiguresOnly(a: string, b: string): boolean {
  return a === b || withoutFigures(a) === withoutFigures(b);
}

/**
 * Makes in a text the changes of figures that turned `before` into `after`. Undefined if more than figures changed, or
 * if it is not plain which figure of the text is meant.
 */
export function carryFigures(text: string, before: string, after: string): string | undefined {
  if (!differInFiguresOnly(before, after)) return undefined;
  const [old, now, own] = [figuresIn(before), figuresIn(after), figuresIn(text)];
  const replacements = new Map<Quantity, string>();
  for (const [index, figure] of old.entries()) {
    if (figure.text === now[index]?.text) continue;
    const alike = (other: Quantity): boolean => other.value === figure.value;
    const [target, ...others] = own.filter(alike);
    if (!target) continue;
    if (others.length > 0 || target.text !== figure.text || old.filter(alike).length > 1) return undefined;
    replacements.set(target, now[index]!.text);
  }
  return splice(text, own, (figure) => replacements.get(figure) ?? figure.text);
}
