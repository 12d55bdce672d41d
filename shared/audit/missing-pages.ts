import type { Source } from '../sources/source.ts';
import { isBesideThePoint } from '../sources/web/doubt.ts';
import { isOutOfReach } from '../sources/web/record.ts';
import type { JudgedClaim, LinkedReference } from './audit.ts';

const ELSEWHERE: Partial<Record<JudgedClaim['verdict'], string>> = {
  supported: ' Another source supports it.',
  partial: ' Another source supports part of it.',
};

/**
 * A claim cannot be checked against pages that could not be fetched. What another source says of it stays as evidence,
 * but does not vouch for the citation, which may never have existed.
 */
export function allowForMissingPages(
  claims: JudgedClaim[],
  references: LinkedReference[],
  sources: Map<string, Source>,
): JudgedClaim[] {
  const hasSources = [...sources.values()].some(({ status }) => status === 'read');
  const bearing = new Set(
    claims.flatMap(({ verdict, evidence }) => (verdict === 'supported' ? evidence.map(({ source }) => source) : [])),
  );
  const doubtAbout = (page: LinkedReference, claim: JudgedClaim): string | undefined => {
    const source = page.status && page.match === 'page' ? sources.get(page.sources[0]!) : undefined;
    const isStray =
      source && !bearing.has(source.id) && isBesideThePoint(source, `${claim.context ?? ''} ${claim.text}`);
    return page.doubt ?? (isStray ? 'it is short, and says next to nothing of the subject' : undefined);
  };

  return claims.map((claim) => {
    const cited = claim.citedEntries.map((entry) => references[entry]!);
    const isUnchecked = cited.length > 0 && cited.every((page) => isOutOfReach(page) && page.sources.length === 0);
    const isCutShort = claim.verdict === 'unsupported' && cited.some(({ copy }) => copy === 'abstract');
    if (!hasSources || isUnchecked || isCutShort) {
      const page = cited.find(isOutOfReach);
      if (!page) return unverifiable(claim, "None of the report's pages could be read.");
      return unverifiable(
        claim,
        `The link that it cites is ${page.status}: ${page.reason}.${ELSEWHERE[claim.verdict] ?? ''}`,
      );
    }
    const doubt = isMerelyLacking(claim) && cited.map((page) => doubtAbout(page, claim)).find(Boolean);
    if (!doubt) return claim;
    const elsewhere = claim.misattributed ? ELSEWHERE[claim.verdict] : '';
    return unverifiable(
      claim,
      `Its link gave a page that does not say this, but may not be the one cited, or all of it: ${doubt}.${elsewhere}`,
    );
  });
}

/** What a source contradicts is wrong, however little of the page was read. */
function isMerelyLacking({ verdict, misattributed, conflict, figures }: JudgedClaim): boolean {
  const isRefused = verdict === 'unsupported' || verdict === 'partial' || misattributed;
  return isRefused && !conflict && !figures.some(({ rival }) => rival);
}

function unverifiable(claim: JudgedClaim, reason: string): JudgedClaim {
  return { ...claim, verdict: 'unverifiable', doubtful: false, misattributed: false, reason };
}
