import { mask } from '../document/references/mask.ts';
import { groupBy } from '../text/collections.ts';
import { checkQuantities, findQuantities, type Quantity, workOut } from '../text/quantities/index.ts';
import type { JudgedClaim } from './audit.ts';
import type { AuditedSource } from './origins.ts';
import { figureFinder, significantDigits } from './second-look/find.ts';

/** A shorter figure is somewhere in most bundles, by chance. */
const TELLING_DIGITS = 3;
/** A worked example takes its operands from the last few lines that have any, or from those that recur in the report. */
const LINES_BEFORE = 3;
const RECURS_IN = 3;

/**
 * For each claim, why the figures that its evidence lacks may not be invented: the task or a source has them elsewhere,
 * or the report works them out. Undefined unless every one of them has an excuse.
 */
export function figureExcuses(claims: JudgedClaim[], sources: AuditedSource[], task: string): (string | undefined)[] {
  const stating = figureFinder(sources.flatMap(({ text }) => text.split('\n')));
  const recurring = recurringFigures(claims);
  const worked = new Map<string, string>();

  return claims.map(({ text: line, conflict, figures }, index) => {
    if (conflict || figures.length === 0) return undefined;
    const lacked = figures.map(({ text }) => text);
    const before = linesBefore(index, claims);
    const inTask = checkQuantities(line, [task]);
    // A short figure counts too, where it stands beside a telling one.
    const places = new Set(lacked.filter(isTelling).flatMap(stating));

    const excuses = lacked.map((text, at) => {
      if (places.size > 0 && stating(text).some((place) => places.has(place)))
        return `A source has ${text}, but not in the passages on this claim.`;
      const { quantity, status } = inTask.find((check) => check.quantity.text === text) ?? {};
      if (!quantity) return undefined;
      if (status === 'stated') return `The task gives ${text}.`;
      // Later ones are no operands, or three invented figures that add up would each vouch for the others.
      const working = worked.get(quantity.key) ?? workingOf(quantity, lacked.slice(at), line, before.concat(recurring));
      if (working) worked.set(quantity.key, working);
      return working && `The report seems to work it out from its own figures: ${working}.`;
    });

    // Code follows only single steps of a calculation. An estimate among them is likely to be another.
    const isAmidWorking = [line, ...before].some((text) => findQuantities(text).some(({ key }) => worked.has(key)));
    const isEstimate = (text: string): boolean =>
      isAmidWorking && inTask.some(({ quantity }) => quantity.text === text && quantity.bound === 'about');
    if (!lacked.every((text, at) => excuses[at] || isEstimate(text))) return undefined;
    return excuses[0] ?? `${lacked[0]} seems to be an estimate in the report's own calculation.`;
  });
}

function isTelling(figure: string): boolean {
  return significantDigits(figure).length >= TELLING_DIGITS;
}

function linesBefore(index: number, claims: JudgedClaim[]): string[] {
  return claims
    .slice(0, index)
    .map(({ text }) => text)
    .filter((text) => /\d/.test(text))
    .slice(-LINES_BEFORE);
}

/** The amounts that the report keeps coming back to, such as a price, and that no claim is faulted for. */
function recurringFigures(claims: JudgedClaim[]): string[] {
  const uses = claims.flatMap((claim) =>
    findQuantities(claim.text).filter(
      ({ text, unit }) => unit && unit !== '%' && !claim.figures.some((figure) => figure.text === text),
    ),
  );
  return [...groupBy(uses, ({ key }) => key).values()]
    .filter((same) => same.length >= RECURS_IN)
    .map((same) => same[0]!.text);
}

/** The arithmetic that gives `result` from its line and one of the `others`, with no `open` figure as an operand. */
function workingOf(result: Quantity, open: string[], line: string, others: string[]): string | undefined {
  const rest = (text: string): string =>
    mask(
      text,
      findQuantities(text).filter((figure) => open.includes(figure.text)),
    );
  const tries = [[line], ...others.map((other) => [line, other])];
  return tries.map((lines) => workOut(result, line, lines.map(rest))).find(Boolean)?.derivation;
}
