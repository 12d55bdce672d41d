import type { AuditedClaim } from '../../../audit/audit.ts';
import { citationOf } from '../../../audit/citation.ts';
import type { Labels } from '../labels/index.ts';
import { h, type Markup } from '../markup.ts';

/** What can be said of a claim, the worst first. Each has a symbol, so that colour is never the only sign. */
export const FINDINGS = {
  unsupported: { symbol: '✕', tone: 'bad' },
  misattributed: { symbol: '⇄', tone: 'odd' },
  partial: { symbol: '≈', tone: 'warn' },
  unverifiable: { symbol: '?', tone: 'plain' },
  unjudged: { symbol: '…', tone: 'plain' },
  unresolved: { symbol: '∅', tone: 'odd' },
  doubtful: { symbol: '✓?', tone: 'plain' },
  uncited: { symbol: '○', tone: 'good' },
  supported: { symbol: '✓', tone: 'good' },
} as const;
type Finding = keyof typeof FINDINGS;

export const WORST_FIRST = Object.keys(FINDINGS) as Finding[];

/** All that holds of the claims, the worst first. */
export function findingsOf(...claims: AuditedClaim[]): Finding[] {
  const found = new Set(
    claims.flatMap((claim): (Finding | false)[] => {
      const citation = citationOf(claim);
      const supported = claim.verdict === 'supported';
      return [
        claim.verdict,
        claim.misattributed && 'misattributed',
        claim.doubtful && 'doubtful',
        supported && citation !== 'cited' && citation,
      ];
    }),
  );
  return WORST_FIRST.filter((finding) => found.has(finding));
}

export function worstOf(...claims: AuditedClaim[]): Finding {
  return findingsOf(...claims)[0]!;
}

export function needsReview(claim: AuditedClaim): boolean {
  return FINDINGS[worstOf(claim)].tone !== 'good';
}

export function findingTag(finding: Finding, labels: Labels): Markup {
  const { symbol, tone } = FINDINGS[finding];
  return h(`span.tag.${tone}`, `${symbol} ${labels.finding[finding]}`);
}
