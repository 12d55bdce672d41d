import { execFile, type ChildProcess } from 'node:child_process';

/** Runs the command from its source, in a process of its own. `code` is the exit code, or the signal that ended it. */
export function factline(...args: string[]) {
  let child: ChildProcess;
  const finished = new Promise<{ code: number | string; stdout: string; stderr: string }>((resolve) => {
    child = execFile(process.execPath, ['--import', 'tsx', 'cli/main.ts', ...args], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    );
  });
  return Object.assign(finished, { kill: (signal: NodeJS.Signals) => child.kill(signal) });
}
