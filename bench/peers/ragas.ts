import { execFile, execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { installed, TO_STDERR, verdictsSchema, type Peer } from './peer.ts';

const REQUIREMENTS = join(import.meta.dirname, 'requirements.txt');
const SCRIPT = join(import.meta.dirname, 'ragas-faithfulness.py');
const NO_TELEMETRY = { RAGAS_DO_NOT_TRACK: 'true', LANGSMITH_TRACING: 'false', HF_HUB_DISABLE_TELEMETRY: '1' };

export async function ragas(): Promise<Peer> {
  const folder = await installed('ragas', await readFile(REQUIREMENTS, 'utf8'), (venv) => {
    execFileSync('python3', ['-m', 'venv', venv], TO_STDERR);
    execFileSync(join(venv, 'bin/pip'), ['install', '--quiet', '--no-compile', '-r', REQUIREMENTS], TO_STDERR);
  });

  return {
    name: 'ragas',
    async faithfulness(sample, server) {
      const env = { ...process.env, ...NO_TELEMETRY, no_proxy: '127.0.0.1' };
      const running = promisify(execFile)(join(folder, 'bin/python'), [SCRIPT], { env, maxBuffer: Infinity });
      running.child.stdin!.end(JSON.stringify({ ...sample, ...server }));
      return verdictsSchema.parse(JSON.parse((await running).stdout));
    },
  };
}
