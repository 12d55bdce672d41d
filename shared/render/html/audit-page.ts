import type { Audit } from '../../audit/audit.ts';
import { placePanel } from './audit/claims.ts';
import {
  contradictionsChapter,
  omissionsChapter,
  opinionsChapter,
  referencesChapter,
  reviewChapters,
} from './audit/lists.ts';
import { markedReport } from './audit/marked-report.ts';
import { scoresChapter, verdictChart } from './audit/scores.ts';
import { viewOf } from './audit/view.ts';
import { ledgerChapter } from './ledger.ts';
import { h } from './markup.ts';
import { renderPage } from './page.ts';
import { renderPanels } from './panels.ts';
import { AUDIT_STYLES } from './styles/audit.ts';

/** `audit.html`. */
export function renderAuditPage(audit: Audit): string {
  const view = viewOf(audit);
  const { language, labels } = view;
  const panels = view.places.map((place) => placePanel(place, view));
  const outcome = labels.outcome(view.listedFirst, audit.claims.length, audit.review.length - view.listedFirst);
  return renderPage({
    title: labels.auditOf(audit.report.name),
    language,
    labels,
    engine: audit.engine,
    styles: AUDIT_STYLES,
    kicker: [labels.audit],
    lead: [h('p.outcome', outcome), verdictChart(view)],
    chapters: [
      ...reviewChapters(view),
      contradictionsChapter(view),
      scoresChapter(view),
      omissionsChapter(view),
      opinionsChapter(view),
      { id: 'report', title: labels.markedReport, body: markedReport(view) },
    ],
    appendices: [referencesChapter(view), ledgerChapter(audit.sources, labels)],
    hint: h('a', { href: '#report' }, labels.auditHint),
    panels: renderPanels(panels, labels),
  });
}
