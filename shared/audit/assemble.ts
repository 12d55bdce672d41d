import type { Judgement } from '../engines/judge.ts';
import { anchorAt } from '../facts/mention.ts';
import { ledgerEntrySchema, type Source } from '../sources/source.ts';
import { hasBanner } from '../sources/supersession-notices.ts';
import { publicUrl } from '../sources/urls.ts';
import { byId } from '../text/collections.ts';
import { type Audit, AUDIT_SCHEMA_VERSION, type Evidence, type JudgedClaim, type Pointer } from './audit.ts';
import { placeFigures } from './place-figures.ts';
import { inTheirSettings } from './contradictions.ts';
import { metricsOf } from './metrics.ts';
import { allowForMissingPages } from './missing-pages.ts';
import { countVerdicts, faultOf, reviewOrder } from './review.ts';
import type { SourceFact } from './source-facts.ts';

const SURROUNDING_CHARS = 400;
const ADDRESS = /https?:\/\/[^\s<>"[\]|]*[^\s<>"[\]|).,;:!?*']/gi;
const COVERAGE = { supported: 'covered', partial: 'partial', unsupported: 'omitted', unjudged: 'unjudged' } as const;

export interface AuditFindings extends Omit<
  Audit,
  'schemaVersion' | 'metrics' | 'counts' | 'claims' | 'review' | 'facts' | 'sources'
> {
  claims: JudgedClaim[];
  facts: (SourceFact & Pick<Judgement, 'verdict'>)[];
  sources: Source[];
}

/** Every quote is cut from its source here, so none comes from an engine. */
export function assembleAudit({ report, sources, ...findings }: AuditFindings): Audit {
  const sourcesById = byId(sources);
  const quote = ({ row, setting = [], ...pointer }: Pointer): Evidence => {
    const source = sourcesById.get(pointer.source)!;
    return {
      ...anchorAt(source, pointer),
      location: source.location,
      row,
      setting: [source.title, ...setting].filter(Boolean).map(withoutSecrets),
      before: source.text.slice(Math.max(0, pointer.start - SURROUNDING_CHARS), pointer.start),
      after: source.text.slice(pointer.end, pointer.end + SURROUNDING_CHARS),
    };
  };
  const claims = allowForMissingPages(findings.claims, findings.references, sourcesById).map((claim) => ({
    ...claim,
    text: withoutSecrets(claim.text),
    fault: faultOf(claim, findings.references.length > 0),
    figures: placeFigures(claim, report.markdown),
    evidence: claim.evidence.map(quote),
  }));
  const facts = findings.facts
    .map(({ text, relevance, grade, salience, verdict, pointer }) => ({
      text,
      high: relevance === 'High',
      direct: grade === 'direct',
      salience,
      coverage: COVERAGE[verdict],
      evidence: quote(pointer),
    }))
    .sort((a, b) => b.salience - a.salience);
  const contradictions = inTheirSettings(findings.contradictions, claims);
  const verdicts = [...claims, ...findings.facts, ...contradictions].map(({ verdict }) => verdict);

  return {
    schemaVersion: AUDIT_SCHEMA_VERSION,
    metrics: metricsOf(claims, facts, findings.protocol),
    counts: {
      unverifiable: verdicts.filter((verdict) => verdict === 'unverifiable').length,
      doubtful: claims.filter((claim) => claim.doubtful).length,
      unjudged: verdicts.filter((verdict) => verdict === 'unjudged').length,
      claims: countVerdicts(claims),
    },
    ...findings,
    references: findings.references.map((reference) => ({ ...reference, title: withoutSecrets(reference.title) })),
    claims,
    review: reviewOrder(claims),
    contradictions,
    facts,
    sources: sources.map((source) =>
      ledgerEntrySchema.parse({ ...source, superseded: hasBanner(source.text) || undefined }),
    ),
    report: { ...report, markdown: withoutSecrets(report.markdown) },
  };
}

/** Each address loses its password or signature, and is padded so that every span of the text still holds. */
export function withoutSecrets(text: string): string {
  return text.replace(ADDRESS, (address) => {
    // An escaped separator would hide the name after it.
    const plain = address.replace(/\\|(?<=&)amp;/g, '');
    return publicUrl(plain) === plain ? address : publicUrl(plain).padEnd(address.length);
  });
}
