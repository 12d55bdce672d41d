import { execFileSync } from 'node:child_process';
import { median } from '../statistics.ts';
import { atMost, figure, type Target } from '../target.ts';
import { CLI } from '../timed-cli.ts';

const RUNS = 11;

function medianMs(args: string[]): number {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    execFileSync(process.execPath, args);
    return performance.now() - start;
  });
  return median(times);
}

export async function run(): Promise<Target[]> {
  return [
    atMost('factline --help (ms)', medianMs([CLI, '--help']), 150),
    figure('node with an empty program (ms)', medianMs(['--eval', ''])),
  ];
}
