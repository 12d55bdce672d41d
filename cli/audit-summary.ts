import type { AuditOutcome } from '../shared/api/audit.ts';
import type { ClaimFault, Metrics } from '../shared/audit/audit.ts';
import { formatRate, METRIC_LABELS, METRIC_NAMES } from '../shared/audit/metrics.ts';
import { countBeforeUnconfirmed } from '../shared/audit/review.ts';
import { fetchStatusSchema, isOldCopy, isOutOfReach } from '../shared/sources/web/record.ts';
import { columns, singleLine } from './terminal.ts';
import { counted, describeEngine, describeUsage, figure, tally } from './wording.ts';

const MOST_LISTED = 8;
const CLAIM_CHARS = 100;
const FAULT_NAMES: Partial<Record<ClaimFault, string>> = {
  wrongFigure: 'wrong figure',
  inventedFigure: 'figure not found',
  unresolved: 'mark leads nowhere',
};

export function describeMetrics(metrics: Metrics): string {
  const rows = METRIC_NAMES.map((name) => {
    const rate = metrics[name];
    const counts = rate.of > 0 ? `${figure(rate.count)} of ${figure(rate.of)}` : '';
    return [`${METRIC_LABELS[name]} (${name})`, formatRate(rate).padStart(6), counts];
  });
  return columns(rows);
}

function shortened(text: string): string {
  return text.length > CLAIM_CHARS ? `${text.slice(0, CLAIM_CHARS - 1)}…` : text;
}

function describeFaults(audit: AuditOutcome): string {
  const { claims, report } = audit;
  const review = audit.review.slice(0, countBeforeUnconfirmed(audit));
  const rows = review.slice(0, MOST_LISTED).map((index) => {
    const { start, fault, text } = claims[index]!;
    const line = report.markdown.slice(0, start).split('\n').length;
    return [`line ${line}`, FAULT_NAMES[fault!] ?? fault!, shortened(text)];
  });
  return firstRows(rows, review.length);
}

function describeLinks({ references }: AuditOutcome): string {
  const fetched = references.filter(({ status }) => status);
  if (fetched.length === 0) return '';
  const counts = fetchStatusSchema.options.map((name): [string, number] => [
    name,
    fetched.filter(({ status }) => status === name).length,
  ]);
  const lost = fetched.filter(isOutOfReach);
  const rows = lost.slice(0, MOST_LISTED).map(({ numbers, status, url, title, reason, copy, seen }) => {
    const used = isOldCopy({ copy }) ? `; the ${copy} copy of ${seen} is used` : '';
    return [`[${numbers[0]}]`, status!, `${shortened(url ?? title)} (${reason}${used})`];
  });
  return `${counted(fetched.length, 'link')}: ${tally(Object.fromEntries(counts))}.\n${firstRows(rows, lost.length)}`.trimEnd();
}

function firstRows(rows: string[][], total: number): string {
  return columns(rows) + (total > rows.length ? `\nand ${figure(total - rows.length)} more, in audit.html` : '');
}

export function describeAudit(audit: AuditOutcome, out: string): string {
  const { claims, counts, contradictions, engine, gate } = audit;
  const { assessment, ...verdicts } = counts.claims;
  const apart = assessment > 0 ? `; ${counted(assessment, 'assessment')} listed apart` : '';
  const faults = countBeforeUnconfirmed(audit);
  const open = audit.review.length - faults;
  const unsure =
    open > 0 ? `and ${figure(open)} more not confirmed` : `with ${counted(counts.doubtful, 'doubtful verdict')}`;
  const details = columns([
    ['Contradictions', figure(contradictions.filter(({ verdict }) => verdict === 'contradicts').length)],
    ['To review', `${counted(faults, 'claim')}, ${unsure}`],
    ['Engine', `${describeEngine(engine.name, engine.models)}, ${audit.protocol} protocol`],
    ['Cost', describeUsage(audit.run)],
    ['Files', `${out}: ${Object.keys(audit.files).join(', ')}`],
  ]);
  const parts = [
    `${counted(claims.length, 'claim')}: ${tally(verdicts)}${apart}.`,
    describeMetrics(audit.metrics),
    describeFaults(audit),
    describeLinks(audit),
    details,
    audit.notes.map(singleLine).join('\n'),
    gate && (gate.met ? 'The gate is met.' : `The gate is not met: ${gate.failures.join('; ')}.`),
  ];
  return parts.filter(Boolean).join('\n\n');
}
