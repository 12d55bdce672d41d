import type { AuditedClaim, Evidence } from '../../../audit/audit.ts';
import { unique } from '../../../text/collections.ts';
import { type Content, h, joined, type Markup } from '../markup.ts';
import { linkTo } from '../page.ts';
import type { Panel } from '../panels.ts';
import { passage, quotedRows } from '../passages.ts';
import { sourceCard } from '../source-card.ts';
import { findingsOf, findingTag } from './findings.ts';
import type { AuditView, Place } from './view.ts';

export function evidenceCard(evidence: Evidence, { sources, numbers }: AuditView): Markup {
  const { source, location, part, before, quote, after, row } = evidence;
  const { title = location, date } = sources.get(source) ?? {};
  const span = { start: before.length, end: before.length + quote.length };
  const quoted = row ? quotedRows([row]) : passage(before + quote + after, [span]);
  return sourceCard({ title, location, number: numbers.get(source), details: [part, date] }, quoted);
}

/** The claim's findings, and how sure the judge was. */
export function verdictLine(claim: AuditedClaim, { labels }: AuditView): Content {
  const judged = claim.verdict !== 'unjudged' && claim.verdict !== 'unverifiable';
  const tags = findingsOf(claim).map((finding) => findingTag(finding, labels));
  return joined([...tags, judged && h('span.muted', labels.confidence(Math.round(claim.confidence * 100)))], ' ');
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
  if (claim.misattributed) return h('p.note.odd', labels.citeInstead(cited, right));
  return !cited && claim.verdict === 'supported' && right && h('p.note', labels.couldCite(right));
}

/** Why the claim got its verdict, what it should cite, and the first `limit` quotes behind that. */
export function grounds(claim: AuditedClaim, view: AuditView, limit = Infinity): Content {
  const { labels } = view;
  const backed = claim.verdict === 'supported' || claim.verdict === 'partial';
  return [
    claim.reason && h('p.reason', claim.reason),
    citedLine(claim, view),
    citationAdvice(claim, view),
    claim.unresolved.length > 0 && h('p.cited', labels.unresolvedMarks, claim.unresolved.join(' ')),
    !backed && claim.evidence.length > 0 && h('p.kicker', labels.closestEvidence),
    claim.evidence.slice(0, limit).map((evidence) => evidenceCard(evidence, view)),
  ];
}

export function placePanel({ id, claims }: Place, view: AuditView): Panel {
  const body = claims.map((claim) =>
    h(
      'article.claim',
      h('p.claim-text', { dir: 'auto' }, claim.text),
      h('p.verdict', verdictLine(claim, view)),
      grounds(claim, view),
    ),
  );
  return { id, body };
}
