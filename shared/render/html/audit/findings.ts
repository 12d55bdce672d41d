import type { Audit, AuditedClaim } from '../../../audit/audit.ts';
import { citationOf } from '../../../audit/citation.ts';
import { isSoundAssessment } from '../../../audit/review.ts';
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
  inconsistent: { symbol: '≠', tone: 'warn' },
  unconfirmed: { symbol: '~', tone: 'plain' },
  outdated: { symbol: '!', tone: 'warn' },
  doubtful: { symbol: '✓?', tone: 'plain' },
  assessment: { symbol: '†', tone: 'plain' },
  uncited: { symbol: '○', tone: 'good' },
  supported: { symbol: '✓', tone: 'good' },
} as const;
export type Finding = keyof typeof FINDINGS;

export const WORST_FIRST = Object.keys(FINDINGS) as Finding[];

/** All that holds of each claim, the worst first. */
export function findingsIn({ claims, contradictions, sources }: Audit): Map<AuditedClaim, Finding[]> {
  const opposed = new Set(contradictions.flatMap((pair) => (pair.verdict === 'unjudged' ? [] : pair.claims)));
  const superseded = new Set(sources.filter((source) => source.superseded).map(({ id }) => id));
  return new Map(
    claims.map((claim, index) => {
      const { verdict, evidence } = claim;
      const isOpinion = isSoundAssessment(claim);
      const isBacked = verdict === 'supported' && !isOpinion && !claim.unconfirmed;
      const found = new Set<string | false>([
        isOpinion ? 'assessment' : shownVerdict(claim),
        claim.misattributed && !claim.unconfirmed && 'misattributed',
        claim.fault === 'unresolved' && 'unresolved',
        opposed.has(index) && 'inconsistent',
        isBacked && evidence.length > 0 && evidence.every(({ source }) => superseded.has(source)) && 'outdated',
        claim.doubtful && !isOpinion && !claim.unconfirmed && 'doubtful',
        isBacked && citationOf(claim),
      ]);
      return [claim, WORST_FIRST.filter((finding) => found.has(finding))];
    }),
  );
}

function shownVerdict({ verdict, unconfirmed }: AuditedClaim): Finding {
  return unconfirmed && verdict !== 'unverifiable' ? 'unconfirmed' : verdict;
}

export function findingTag(finding: Finding, labels: Labels): Markup {
  const { symbol, tone } = FINDINGS[finding];
  return h(`span.tag.${tone}`, `${symbol} ${labels.finding[finding]}`);
}
