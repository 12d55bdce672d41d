import { type Audit, type AuditedClaim, type ClaimFault, faultSchema, type JudgedClaim } from './audit.ts';

/** An opinion or advice that asserts no fact which the sources lack. It is listed apart, and is in no rate. */
export function isSoundAssessment({ kind, verdict }: Pick<JudgedClaim, 'kind' | 'verdict'>): boolean {
  return kind === 'assessment' && verdict === 'supported';
}

/** The worst that can be said of a claim. Where a report has no references, one mark is no more lost than another. */
export function faultOf(claim: JudgedClaim, hasReferences: boolean): ClaimFault | undefined {
  const { verdict, figures, conflict, unconfirmed = false } = claim;
  const isRefused = !unconfirmed && (verdict === 'unsupported' || verdict === 'partial');
  const holds: Record<ClaimFault, boolean> = {
    wrongFigure: isRefused && figures.some(({ rival }) => rival),
    inventedFigure: isRefused && figures.length > 0,
    contradicted: isRefused && conflict,
    misattributed: !unconfirmed && claim.misattributed,
    unresolved: hasReferences && claim.unresolved.length > 0,
    unsupported: isRefused && verdict === 'unsupported',
    partial: isRefused && verdict === 'partial',
    unverifiable: verdict === 'unverifiable',
    unjudged: verdict === 'unjudged',
    unconfirmed,
    doubtful: claim.doubtful && !isSoundAssessment(claim),
  };
  return faultSchema.options.find((fault) => holds[fault]);
}

/** Whether the audit has something against a claim, and is not merely unsure of it. */
export function isFaulted({ fault }: Pick<AuditedClaim, 'fault'>): boolean {
  return fault !== undefined && fault !== 'unconfirmed' && fault !== 'doubtful';
}

/** What would embarrass the author most comes first. A fault that the judge doubts waits behind those that it is sure of. */
export function reviewOrder(claims: AuditedClaim[]): number[] {
  const rank = (claim: AuditedClaim): number =>
    faultSchema.options.indexOf(claim.fault!) + (claim.doubtful || !isFaulted(claim) ? faultSchema.options.length : 0);
  return [...claims.keys()]
    .filter((index) => claims[index]!.fault)
    .sort((a, b) => rank(claims[a]!) - rank(claims[b]!) || claims[b]!.confidence - claims[a]!.confidence);
}

/** The review list ends with the claims that the embedded judge could not confirm, and then those that it only doubts. */
export function countBeforeUnconfirmed({ review, claims }: Pick<Audit, 'review' | 'claims'>): number {
  const at = review.findIndex((index) => claims[index]!.fault === 'unconfirmed');
  return at < 0 ? review.length : at;
}

/** Each claim once, so that the counts add up to the claims and agree with the rates. */
export function countVerdicts(claims: JudgedClaim[]): Audit['counts']['claims'] {
  const counts = { supported: 0, partial: 0, unsupported: 0, unverifiable: 0, unjudged: 0, assessment: 0 };
  for (const claim of claims) counts[isSoundAssessment(claim) ? 'assessment' : claim.verdict]++;
  return counts;
}
