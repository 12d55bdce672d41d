import type { Audit, AuditedClaim } from '../../../audit/audit.ts';
import { countBeforeUnconfirmed } from '../../../audit/review.ts';
import type { LedgerEntry } from '../../../sources/source.ts';
import { byId } from '../../../text/collections.ts';
import { detectLanguage } from '../../../text/language.ts';
import { plainText } from '../../../text/plain-text.ts';
import type { Span } from '../../../text/unit.ts';
import { type Labels, labelsFor } from '../labels/index.ts';
import { type Finding, findingsIn, WORST_FIRST } from './findings.ts';

const LANGUAGE_SAMPLE_LENGTH = 20_000;

/** A stretch of the report that makes one claim or more. Places never overlap. */
export interface Place extends Span {
  id: string;
  claims: AuditedClaim[];
  worst: Finding;
}

/** An audit, indexed for the parts of its page. */
export interface AuditView {
  audit: Audit;
  language: string;
  labels: Labels;
  places: Place[];
  placeOf: Map<AuditedClaim, Place>;
  findings: Map<AuditedClaim, Finding[]>;
  /** The claims to review, in order. */
  review: AuditedClaim[];
  /** How many of them come before those that are only unconfirmed. */
  listedFirst: number;
  sources: Map<string, LedgerEntry>;
  /** The number by which the report cites each source, where it lists that very page. */
  numbers: Map<string, number>;
}

function placesOf(findings: AuditView['findings']): Place[] {
  const places: Place[] = [];
  for (const claim of [...findings.keys()].sort((a, b) => a.start - b.start)) {
    const worst = findings.get(claim)![0]!;
    const last = places.at(-1);
    if (last && (claim.start < last.end || claim.start === last.start)) {
      last.end = Math.max(last.end, claim.end);
      last.claims.push(claim);
      last.worst = WORST_FIRST.find((finding) => finding === worst || finding === last.worst)!;
    } else {
      places.push({ id: `c${places.length + 1}`, start: claim.start, end: claim.end, claims: [claim], worst });
    }
  }
  return places;
}

export function viewOf(audit: Audit): AuditView {
  const language = detectLanguage(plainText(audit.report.markdown.slice(0, LANGUAGE_SAMPLE_LENGTH)));
  const findings = findingsIn(audit);
  const places = placesOf(findings);
  const listed = audit.references.filter(({ match, numbers }) => match === 'page' && numbers.length > 0);
  return {
    audit,
    language,
    labels: labelsFor(language),
    places,
    placeOf: new Map(places.flatMap((place) => place.claims.map((claim) => [claim, place]))),
    findings,
    review: audit.review.map((index) => audit.claims[index]!),
    listedFirst: countBeforeUnconfirmed(audit),
    sources: byId(audit.sources),
    numbers: new Map(listed.toReversed().flatMap(({ sources, numbers }) => sources.map((id) => [id, numbers[0]!]))),
  };
}
