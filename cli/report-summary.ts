import type { Estimate } from '../shared/api/estimate.ts';
import type { WriteResult } from '../shared/api/report.ts';
import type { RunRecord } from '../shared/flows/report/run-record.ts';
import { columns } from './terminal.ts';
import { counted, describeEngine, describeUsage, dollars, figure, tally } from './wording.ts';

const MOST_LISTED = 5;

/** The first few of `total` entries, as rows under the row that counts them. */
function listed(entries: string[], total: number, where: string): string[][] {
  const shown = entries.slice(0, MOST_LISTED);
  const rest = total > shown.length ? [`and ${figure(total - shown.length)} more, in ${where}`] : [];
  return [...shown, ...rest].map((entry) => ['', `- ${entry}`]);
}

function editionRows({ edition, facts, words, checks, changes, gaps }: RunRecord): string[][] {
  const { checked, leftOut, ...kept } = checks;
  const cited = `${figure(facts.total)} found, ${figure(facts.cited)} cited in ${counted(words, 'word')}`;
  const questions = gaps.map(({ question }) => question);
  return [
    ['Facts', facts.conflicts > 0 ? `${cited}; ${counted(facts.conflicts, 'conflict')}` : cited],
    [
      'Checks',
      checked > 0
        ? `${counted(checked, 'sentence')}: ${tally({ ...kept, 'left out': leftOut })}`
        : 'none needed: no new wording',
    ],
    ...(edition > 1 ? [['Changes', tally(changes)]] : []),
    ['Gaps', gaps.length > 0 ? `${counted(gaps.length, 'question')} not fully answered by the sources` : 'none'],
    ...listed(questions, gaps.length, 'report.md'),
  ];
}

export function describeRun({ published, edition, run, files }: WriteResult, out: string): string {
  const { inputs, flagged, missed = inputs.failed } = run;
  const failures = run.failures.map(({ location, reason }) => `${location}: ${reason}`);
  const review = `${counted(flagged, 'hand-edited sentence')} to check against the sources: see changes.md`;
  const rows = [
    ['Engine', describeEngine(run.engine, run.models)],
    ['Sources', tally(inputs) + (missed === 0 ? ', none failed' : '')],
    ...listed(failures, missed, 'run.json'),
    ...(published ? editionRows(run) : []),
    ...(flagged > 0 ? [['Flagged', review]] : []),
    ...run.warnings.map((warning) => ['Warning', warning]),
    ['Cost', describeUsage(run)],
    ['Files', `${out}: ${Object.keys(files).join(', ')}`],
  ];
  const headline = published ? `Published edition ${edition}.` : `Nothing has changed since edition ${edition}.`;
  return `${headline}\n\n${columns(rows)}`;
}

export function describeEstimate({ roles, ...total }: Estimate): string {
  if (roles.length === 0) return 'The embedded engine calls no model and costs nothing. Add --model to estimate one.';
  const rows = [...roles, { role: 'total', model: '', ...total }].map((use) => [
    use.role,
    use.model,
    ...[use.calls, use.inputTokens, use.outputTokens].map(figure),
    dollars(use.costUsd),
  ]);
  const table = columns([['Role', 'Model', 'Calls', 'Tokens in', 'Tokens out', 'Cost'], ...rows]);
  return `${table}\n\nAn estimate, without a model's hidden reasoning. For a hard limit use --max-cost or --max-tokens.`;
}
