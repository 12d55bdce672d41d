import type { AuditedClaim, Evidence } from '../../../audit/audit.ts';
import { isSoundAssessment } from '../../../audit/review.ts';
import { unique } from '../../../text/collections.ts';
import { type Content, h, joined, type Markup } from '../markup.ts';
import { linkTo } from '../page.ts';
import { type Panel, panelId } from '../panels.ts';
import { passage, quotedRows } from '../passages.ts';
import { sourceCard } from '../source-card.ts';
import { findingTag } from './findings.ts';
import type { AuditView, Place } from './view.ts';

export function evidenceCard(evidence: Evidence, { sources, numbers, labels }: AuditView): Markup {
  const { source, location, part, before, quote, after, row } = evidence;
  const { title = location, date, superseded } = sources.get(source) ?? {};
  const span = { start: before.length, end: before.length + quote.length };
  const quoted = row ? quotedRows([row]) : passage(before + quote + after, [span]);
  const details = [part, date, superseded && h('span.tag.warn', labels.superseded)];
  return sourceCard({ title, location, number: numbers.get(source), details }, quoted);
}

/** The claim's findings, and how sure the judge was. */
export function verdictLine(claim: AuditedClaim, { labels, findings }: AuditView): Content {
  const { verdict, fault, confidence } = claim;
  const judged = verdict !== 'unjudged' && verdict !== 'unverifiable' && !claim.unconfirmed;
  const isGrave = fault === 'wrongFigure' || fault === 'inventedFigure' || fault === 'contradicted';
  const tags = findings.get(claim)!.map((finding) => findingTag(finding, labels));
  const sureness = judged && h('span.muted', labels.confidence(Math.round(confidence * 100)));
  return joined([isGrave && h('strong.tag.grave', labels.fault[fault]), ...tags, sureness], ' ');
}

export function linkToClaim(claim: AuditedClaim, { placeOf }: AuditView, text: string): Markup {
  return h('a.find', { href: `#${panelId(placeOf.get(claim)!.id)}` }, text);
}

export function reviewId(index: number): string {
  return `review-${index + 1}`;
}

/** From a claim in the report: back to its entry in the review list, and on to the next. */
function reviewLinks(claim: AuditedClaim, view: AuditView): Content {
  const { review, labels } = view;
  const index = review.indexOf(claim);
  if (index < 0) return undefined;
  const next = review[index + 1];
  const back = h('a', { href: `#${reviewId(index)}` }, labels.backToReview(index + 1, review.length));
  return h('p.onward', back, next && linkToClaim(next, view, labels.nextToReview));
}

/** The report's sentences that a claim is at odds with. */
function opponents(claim: AuditedClaim, view: AuditView): Content {
  const { claims, contradictions } = view.audit;
  return contradictions.map(({ verdict, claims: pair }) => {
    const sides = pair.map((index) => claims[index]!);
    const other = verdict !== 'unjudged' && sides.includes(claim) && sides.find((side) => side !== claim);
    return other && h('p.note.warn', view.labels.atOddsWith, linkToClaim(other, view, other.text));
  });
}

/** Titles come with the numbers, because a report that cites by link or by author shows no numbers. */
function citedLine({ citedEntries, citedRefs, inherited }: AuditedClaim, { audit, labels }: AuditView): Content {
  const names = citedEntries.map((entry) => {
    const { numbers, title, url } = audit.references[entry]!;
    const cited = numbers.filter((number) => citedRefs.includes(number));
    return [`[${cited.join(', ')}] `, linkTo(url ?? '', title || url)];
  });
  return names.length > 0 && h('p.cited', inherited ? labels.citesWithItsBlock : labels.cites, joined(names, '; '));
}

function citationAdvice(claim: AuditedClaim, { sources, numbers, labels }: AuditView): Content {
  const cited = claim.citedRefs.map((number) => `[${number}]`).join('');
  const nameOf = ({ source, location }: Evidence): string =>
    numbers.has(source) ? `[${numbers.get(source)}]` : `“${sources.get(source)?.title || location}”`;
  const right = unique(claim.evidence.map(nameOf)).join(' ');
  if (claim.unconfirmed) return undefined;
  if (claim.misattributed) return h('p.note.odd', labels.citeInstead(cited, right));
  const isUncited = !cited && claim.verdict === 'supported' && !isSoundAssessment(claim);
  return isUncited && right && h('p.note', labels.couldCite(right));
}

/** Why the claim got its verdict, what it should cite, and the first `limit` quotes behind that. */
export function grounds(claim: AuditedClaim, view: AuditView, limit = Infinity): Content {
  const { labels } = view;
  const { verdict, figures, evidence } = claim;
  const rivalled = figures.flatMap(({ text, rival }) => (rival ? { typed: text, ...rival } : []));
  const unnamed = rivalled.filter(({ typed, text }) => !claim.reason.includes(typed) || !claim.reason.includes(text));
  const quotes = unique([...rivalled.flatMap((rival) => evidence[rival.evidence] ?? []), ...evidence]);
  const isOpposed = claim.conflict || rivalled.length > 0;
  const heading = isOpposed
    ? labels.opposingEvidence
    : (claim.unconfirmed || (verdict !== 'supported' && verdict !== 'partial')) && labels.closestEvidence;
  return [
    unnamed.map(({ typed, text }) => h('p.note.bad.rival', labels.rivalFigure(typed, text))),
    isSoundAssessment(claim) && h('p.reason', labels.opinionNote),
    claim.reason && h(unnamed.length < rivalled.length ? 'p.note.bad.rival' : 'p.reason', claim.reason),
    claim.derivations.map((derivation) => h('p.note', h('strong', labels.calculated), ' ', h('code', derivation))),
    citedLine(claim, view),
    citationAdvice(claim, view),
    claim.unresolved.length > 0 && h('p.cited', labels.unresolvedMarks, claim.unresolved.join(' ')),
    quotes.length > 0 && heading && h('p.kicker', heading),
    quotes.slice(0, limit).map((quote) => evidenceCard(quote, view)),
  ];
}

export function placePanel({ id, claims }: Place, view: AuditView): Panel {
  const body = claims.map((claim) =>
    h(
      'article.claim',
      h('p.claim-text', { dir: 'auto' }, claim.text),
      h('p.verdict', verdictLine(claim, view)),
      reviewLinks(claim, view),
      opponents(claim, view),
      grounds(claim, view),
    ),
  );
  return { id, body };
}
