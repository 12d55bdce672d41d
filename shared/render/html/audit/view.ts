import type { Audit, AuditedClaim } from '../../../audit/audit.ts';
import type { LedgerEntry } from '../../../sources/source.ts';
import { byId } from '../../../text/collections.ts';
import { detectLanguage } from '../../../text/language.ts';
import { plainText } from '../../../text/plain-text.ts';
import type { Span } from '../../../text/unit.ts';
import { type Labels, labelsFor } from '../labels/index.ts';

const LANGUAGE_SAMPLE_LENGTH = 20_000;

/** A stretch of the report that makes one claim or more. Places never overlap. */
export interface Place extends Span {
  id: string;
  claims: AuditedClaim[];
}

/** An audit, indexed for the parts of its page. */
export interface AuditView {
  audit: Audit;
  language: string;
  labels: Labels;
  places: Place[];
  placeOf: Map<AuditedClaim, Place>;
  sources: Map<string, LedgerEntry>;
  /** The number by which the report cites each source, where it lists that very page. */
  numbers: Map<string, number>;
}

function placesOf(claims: AuditedClaim[]): Place[] {
  const places: Place[] = [];
  for (const claim of claims.toSorted((a, b) => a.start - b.start)) {
    const last = places.at(-1);
    if (last && (claim.start < last.end || claim.start === last.start)) {
      last.end = Math.max(last.end, claim.end);
      last.claims.push(claim);
    } else {
      places.push({ id: `c${places.length + 1}`, start: claim.start, end: claim.end, claims: [claim] });
    }
  }
  return places;
}

export function viewOf(audit: Audit): AuditView {
  const language = detectLanguage(plainText(audit.report.markdown.slice(0, LANGUAGE_SAMPLE_LENGTH)));
  const places = placesOf(audit.claims);
  const listed = audit.references.filter(({ match, numbers }) => match === 'page' && numbers.length > 0);
  return {
    audit,
    language,
    labels: labelsFor(language),
    places,
    placeOf: new Map(places.flatMap((place) => place.claims.map((claim) => [claim, place]))),
    sources: byId(audit.sources),
    numbers: new Map(listed.toReversed().flatMap(({ sources, numbers }) => sources.map((id) => [id, numbers[0]!]))),
  };
}
