import type { JudgedClaim } from './audit.ts';
import { isPlainlyElsewhere } from './better-source.ts';
import { figureExcuses } from './figure-excuses.ts';
import type { AuditedSource } from './origins.ts';
import type { ClaimCase } from './protocols/protocol.ts';

/**
 * A judge that takes no second look has read only a few passages, and one line of the report. So a figure that it
 * missed is not called invented if it has an excuse. Nor is a citation called wrong unless another source plainly does
 * better, or has words of the claim that the cited ones have nowhere. No verdict changes. `cases` are in the order of
 * `claims`.
 */
export function withoutHastyFaults(
  claims: JudgedClaim[],
  cases: ClaimCase[],
  sources: AuditedSource[],
  task: string,
): JudgedClaim[] {
  const excuses = figureExcuses(claims, sources, task);
  return claims.map((claim, index) => {
    if (claim.misattributed && claim.figures.length === 0) {
      const isPlain = cases[index]!.suspect || isPlainlyElsewhere(cases[index]!, claim);
      const reason = isPlain ? claim.reason : 'It was not found in what it cites. Another source may have it.';
      return { ...claim, unconfirmed: !isPlain, reason };
    }
    const excuse = excuses[index];
    return excuse ? { ...claim, unconfirmed: true, reason: `${claim.reason} ${excuse}` } : claim;
  });
}
