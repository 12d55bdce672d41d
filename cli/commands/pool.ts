import type { Command } from 'commander';
import { addExamples, addJsonFlag } from '../flags.ts';
import { printResult } from '../terminal.ts';
import { counted } from '../wording.ts';

export function register(program: Command): void {
  const command = program
    .command('pool')
    .description('micro-average the metrics of several audits')
    .argument('<audits...>', "each audit's folder or audit.json");
  addJsonFlag(command).action(async (paths: string[], flags: { json?: boolean }) => {
    const { poolAudits } = await import('../../shared/api/pool.ts');
    const { describeMetrics } = await import('../audit-summary.ts');
    const heading = `${counted(paths.length, 'audit')}, with counts and denominators pooled`;
    printResult(await poolAudits(paths), flags, ({ metrics }) => `${heading}\n\n${describeMetrics(metrics)}`);
  });
  addExamples(command, ['pool audits/*']);
}
