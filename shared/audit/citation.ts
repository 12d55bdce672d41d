import type { ReportClaim } from './audit.ts';

/** A claim whose marks all lead nowhere is neither cited nor uncited. */
export function citationOf(claim: Pick<ReportClaim, 'citedRefs' | 'unresolved'>): 'cited' | 'uncited' | 'unresolved' {
  if (claim.citedRefs.length > 0) return 'cited';
  return claim.unresolved.length > 0 ? 'unresolved' : 'uncited';
}
