import type { AuditedClaim, Contradiction, KeyFact, LinkedReference } from '../../../audit/audit.ts';
import { isSoundAssessment } from '../../../audit/review.ts';
import { isOldCopy, type FetchRecord } from '../../../sources/web/record.ts';
import { groupBy } from '../../../text/collections.ts';
import { foldedList } from '../ledger.ts';
import { type Content, h, joined, type Markup } from '../markup.ts';
import { type Chapter, linkTo } from '../page.ts';
import { evidenceCard, grounds, linkToClaim, reviewId, verdictLine } from './claims.ts';
import type { AuditView } from './view.ts';

const ENTRIES_UNFOLDED = 5;

/** The first few entries, and the rest behind a line that opens them. */
function topEntries(entries: Markup[], { labels }: AuditView): Content {
  const rest = entries.slice(ENTRIES_UNFOLDED);
  return [
    h('ol.entries.spaced', entries.slice(0, ENTRIES_UNFOLDED)),
    rest.length > 0 && h('details.more', h('summary', labels.more(rest.length)), h('ol.entries.spaced', rest)),
  ];
}

/** The review list, and apart from it the end of that list, which the embedded judge could not confirm. */
export function reviewChapters(view: AuditView): (Chapter | false)[] {
  const { review, labels } = view;
  const entries = review.map((claim, index) =>
    h(
      'li',
      { id: reviewId(index) },
      h(
        'p.verdict',
        h('strong.rank', index + 1),
        verdictLine(claim, view),
        linkToClaim(claim, view, labels.showInReport),
      ),
      h('p.statement', { dir: 'auto' }, claim.text),
      grounds(claim, view, 1),
    ),
  );
  const open = entries.splice(view.listedFirst);
  const nothing = h('p.muted', open.length > 0 ? labels.noneFound : labels.nothingToReview);
  return [
    {
      id: 'review',
      title: labels.review,
      count: entries.length || undefined,
      body: entries.length > 0 ? topEntries(entries, view) : nothing,
    },
    open.length > 0 && {
      id: 'unconfirmed-claims',
      title: labels.finding.unconfirmed,
      count: open.length,
      body: [h('p.muted', labels.unconfirmedIntro), topEntries(open, view)],
    },
  ];
}

export function contradictionsChapter(view: AuditView): Chapter {
  const { audit, labels } = view;
  const renderSide = (claim: AuditedClaim): Markup =>
    h(
      'div',
      h('p.statement', { dir: 'auto' }, claim.text),
      h('small', claim.section && `${claim.section} · `, linkToClaim(claim, view, labels.showInReport)),
      claim.evidence[0] ? evidenceCard(claim.evidence[0], view) : h('p.muted', labels.noEvidence),
    );
  const renderPair = ({ verdict, reason, claims, differs }: Contradiction): Markup => {
    const tag = h(verdict === 'contradicts' ? 'span.tag.bad' : 'span.tag.warn', labels.consistency[verdict]);
    const sides = claims.map((index) => renderSide(audit.claims[index]!));
    return h(
      'li',
      h('p', joined([tag, differs && h('strong', differs.join(' ≠ ')), reason], ' ')),
      h('div.sides', sides),
    );
  };
  const order = ['contradicts', 'partial', 'unjudged'];
  const entries = audit.contradictions
    .toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict))
    .map(renderPair);
  const body = entries.length > 0 ? topEntries(entries, view) : h('p.muted', labels.noneFound);
  return { id: 'contradictions', title: labels.contradictions, count: entries.length || undefined, body };
}

export function opinionsChapter(view: AuditView): Chapter | false {
  const { audit, labels } = view;
  const entries = audit.claims
    .filter(isSoundAssessment)
    .map((claim) =>
      h('li', h('p.statement', { dir: 'auto' }, claim.text, ' ', linkToClaim(claim, view, labels.showInReport))),
    );
  const body = [h('p.muted', labels.opinionsIntro), topEntries(entries, view)];
  return entries.length > 0 && { id: 'opinions', title: labels.opinions, count: entries.length, body };
}

export function omissionsChapter(view: AuditView): Chapter | false {
  const { audit, labels } = view;
  const renderFact = ({ coverage, evidence }: KeyFact): Markup =>
    h('li', coverage !== 'omitted' && h('span.tag.warn', labels.coverage[coverage]), evidenceCard(evidence, view));
  const byCoverage = groupBy(audit.facts, (fact) => fact.coverage);
  const facts = (['omitted', 'partial', 'unjudged'] as const).flatMap((coverage) => byCoverage.get(coverage) ?? []);
  const body = [h('p.muted', labels.omissionsIntro), topEntries(facts.map(renderFact), view)];
  const chapter = { id: 'omissions', title: labels.omissions };
  if (facts.length > 0) return { ...chapter, count: facts.length, body };
  return audit.facts.length > 0 && { ...chapter, body: h('p.muted', labels.noneFound) };
}

/** The report's references, by whether the audit had their text. */
export function referencesChapter({ audit, labels }: AuditView): Chapter | false {
  const fetching = ({ status, reason, finalUrl, seen, copy }: Partial<FetchRecord>): Content => {
    const when = seen && (isOldCopy({ copy }) ? labels.copyOf(seen) : seen);
    const details = [status && labels.fetchStatus[status], reason, when, finalUrl && linkTo(finalUrl, finalUrl)];
    return status && h('small', joined(details, ' · '));
  };
  const renderReference = ({ numbers, title, url, ...reference }: LinkedReference): Markup =>
    h(
      'li',
      h('span.number', numbers.join(', ')),
      ' ',
      linkTo(url ?? '', title || url),
      title && url && h('small', url),
      fetching(reference),
    );
  const byMatch = groupBy(audit.references, (reference) => reference.match);
  const lists = (['absent', 'unreadable', 'site', 'page'] as const).map((match) => {
    const entries = byMatch.get(match)?.map(renderReference);
    return entries && foldedList(labels.match[match], entries);
  });
  const marks = audit.unresolved.length > 0 && h('p', labels.unresolvedMarks, audit.unresolved.join(' '));
  const count = audit.references.length;
  return (
    (count > 0 || marks) && {
      id: 'references',
      title: labels.citedPages,
      count: count || undefined,
      body: [lists, marks],
    }
  );
}
