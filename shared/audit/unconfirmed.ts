import { mask } from '../document/references/mask.ts';
import { findQuantities, workOut } from '../text/quantities/index.ts';
import type { JudgedClaim } from './audit.ts';
import { isPlainlyElsewhere } from './better-source.ts';
import type { AuditedSource } from './origins.ts';
import type { ClaimCase } from './protocols/protocol.ts';
import { figureFinder } from './second-look/find.ts';

/** A shorter figure is somewhere in most bundles, by chance. */
const TELLING_DIGITS = 3;
/** A worked example takes its operands from the last few lines that have any. */
const LINES_BEFORE = 3;

/**
 * A judge that takes no second look has read only a few passages, and one line of the report. So a figure that it
 * missed is not called invented if a source has it elsewhere, or if the report works it out. Nor is a citation called
 * wrong unless another source plainly does better, or has words of the claim that the cited ones have nowhere. No
 * verdict changes. `cases` are in the order of `claims`.
 */
export function withoutHastyFaults(claims: JudgedClaim[], cases: ClaimCase[], sources: AuditedSource[]): JudgedClaim[] {
  const stating = figureFinder(sources.flatMap(({ text }) => text.split('\n')));
  const isElsewhere = (figure: string): boolean =>
    figure.replace(/\D/g, '').replace(/^0+|0+$/g, '').length >= TELLING_DIGITS && stating(figure).length > 0;
  const worked = new Map<string, string>();

  return claims.map((claim, index) => {
    const { conflict, figures, misattributed } = claim;
    if (misattributed && figures.length === 0) {
      const isPlain = cases[index]!.suspect || isPlainlyElsewhere(cases[index]!);
      const reason = isPlain ? claim.reason : 'It was not found in what it cites. Another source may have it.';
      return { ...claim, unconfirmed: !isPlain, reason };
    }
    if (conflict || figures.length === 0) return claim;
    const before = claims
      .slice(0, index)
      .map(({ text }) => text)
      .filter((text) => /\d/.test(text))
      .slice(-LINES_BEFORE);
    const excuses = figures.map(({ text }, at) => {
      if (isElsewhere(text)) return `A source has ${text}, but not in the passages on this claim.`;
      // Or three invented figures that add up would each vouch for the others.
      const open = figures.slice(at).map((figure) => figure.text);
      const derivation = worked.get(text) ?? workingOf(open, claim.text, before);
      if (derivation) worked.set(text, derivation);
      return derivation && `The report seems to work it out from its own figures: ${derivation}.`;
    });
    return excuses.every(Boolean) ? { ...claim, unconfirmed: true, reason: `${claim.reason} ${excuses[0]}` } : claim;
  });
}

/** The arithmetic that gives the first of the `open` figures, with none of them as an operand. */
function workingOf(open: string[], line: string, before: string[]): string | undefined {
  const result = findQuantities(line).find(({ text }) => text === open[0]);
  if (!result) return undefined;
  const rest = (text: string): string =>
    mask(
      text,
      findQuantities(text).filter((figure) => open.includes(figure.text)),
    );
  const tries = [[line], ...before.map((other) => [line, other])];
  return tries.map((lines) => workOut(result, line, lines.map(rest))).find(Boolean)?.derivation;
}
