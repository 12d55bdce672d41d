import type { Command } from 'commander';
import type { CalibrateOptions, Calibration } from '../../shared/api/calibrate.ts';
import { addEngineFlags, engineSettings, type EngineFlags } from '../engine-flags.ts';
import { addExamples, addJsonFlag, protocolOption, wholeNumber } from '../flags.ts';
import { columns, printResult, singleLine } from '../terminal.ts';
import { watched } from '../watched.ts';
import { counted, describeEngine, describeUsage, figure } from '../wording.ts';

const MOST_LISTED = 5;

interface CalibrateFlags extends EngineFlags, Pick<CalibrateOptions, 'protocol' | 'limit' | 'out'> {
  json?: boolean;
}

function describeSet(set: Calibration['sets'][number]): string {
  const { name, rows, unlabelled, balancedAccuracy, kappa, confusion, disagreements } = set;
  const scores =
    balancedAccuracy === null || kappa === null
      ? 'no score, which needs both supported rows and others'
      : `balanced accuracy ${balancedAccuracy.toFixed(1)}%, κ ${kappa.toFixed(2)}`;
  const matrix = columns([
    ['Label \\ verdict', ...Object.keys(confusion.supported!)],
    ...Object.entries(confusion).map(([label, counts]) => [label, ...Object.values(counts).map(figure)]),
  ]);
  const listed = disagreements
    .slice(0, MOST_LISTED)
    .map(({ id, label, verdict, claim }) => singleLine(`- ${id}: labelled ${label}, judged ${verdict}. ${claim}`));
  return [
    `${singleLine(name)}: ${counted(rows, 'row')}${unlabelled > 0 ? ` (${figure(unlabelled)} more have no label)` : ''}, ${scores}`,
    matrix,
    counted(disagreements.length, 'disagreement') + (disagreements.length > MOST_LISTED ? ' (--json lists all)' : ''),
    ...listed,
  ].join('\n');
}

function describe({ sets, engine, protocol, usage }: Calibration): string {
  const judge = `Judge: ${describeEngine(engine.name, engine.models)}, ${protocol} protocol\nCost: ${describeUsage(usage)}`;
  return [...sets.map(describeSet), judge].join('\n\n');
}

async function run(files: string[], flags: CalibrateFlags): Promise<void> {
  const { protocol, limit, out } = flags;
  const { calibrate } = await import('../../shared/api/calibrate.ts');
  const options = { ...engineSettings(flags), protocol, limit, out };
  printResult(await watched((watching) => calibrate(files, { ...options, ...watching })), flags, describe);
}

export function register(program: Command): void {
  const command = program
    .command('calibrate')
    .description('score the judge against claims that people have labelled')
    .argument('<labels...>', 'JSON Lines with id, claim, evidence and label')
    .addOption(protocolOption())
    .option('--limit <n>', 'score only this many rows of each file', wholeNumber)
    .option('-o, --out <dir>', 'keep the verdicts here, so that a run that stops can resume');
  addExamples(addEngineFlags(addJsonFlag(command)).action(run), [
    'calibrate audit/sample.jsonl',
    'calibrate labels/*.jsonl --model gpt-6.1-terra --limit 100',
  ]);
}
