import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { timed } from './statistics.ts';

export const CLI = join(import.meta.dirname, '../dist/cli.js');
const REPORT_PEAK = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';

export interface Timed {
  seconds: number;
  peakMb: number;
  stdout: string;
}

/** Runs the built command in a process of its own, as a user would. */
export async function timedCli(...args: string[]): Promise<Timed> {
  const { result, seconds } = await timed(() =>
    promisify(execFile)(process.execPath, ['--import', `data:text/javascript,${REPORT_PEAK}`, CLI, ...args], {
      maxBuffer: 2 ** 30,
    }),
  );
  const { stdout, stderr } = result;
  return { seconds, peakMb: Number(/peak (\d+)\s*$/.exec(stderr)![1]) / 1024, stdout };
}
