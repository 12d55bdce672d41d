import type { Command } from 'commander';
import { addExamples } from '../flags.ts';
import { addReportCommand } from '../report-command.ts';

export function register(program: Command): void {
  const command = addReportCommand(program, 'write').description('write a cited report from a bundle of sources');
  addExamples(command, [
    'write ./bundle --out ./report',
    'write ./papers --task "Which coating lasts longest?" --out ./report --format docx',
    'write ./bundle --model gpt-6.1-terra --estimate',
    'write ./bundle --out ./report --model gpt-6.1-terra --max-cost 2',
    'write ./bundle --out ./report --model qwen3 --base-url http://localhost:11434/v1',
  ]);
}
