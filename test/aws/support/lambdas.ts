import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { synthesize } from '../../support/synthesize.ts';
import { HANDLERS_FOLDER } from './prepare.ts';

export type LambdaFunction = ReturnType<typeof synthesize>['functions'][number];

/** Runs the bundled handlers as Lambda does: one invocation to a sandbox, and sandboxes kept warm. */
export function lambdaSandboxes(logs: string[]) {
  const all: Worker[] = [];
  const idle = new Map<LambdaFunction, Worker[]>();

  function coldStart(lambda: LambdaFunction) {
    const worker = new Worker(join(import.meta.dirname, 'lambda-runtime.mjs'), {
      workerData: pathToFileURL(join(HANDLERS_FOLDER, `${lambda.handler}.mjs`)).href,
      // The key tells the gateway whose role applies.
      env: { ...process.env, ...lambda.Environment.Variables, AWS_ACCESS_KEY_ID: lambda.handler, OPENAI_API_KEY: '' },
      execArgv: [],
      stdout: true,
      stderr: true,
    });
    for (const stream of [worker.stdout, worker.stderr]) stream.on('data', (line) => logs.push(String(line)));
    all.push(worker);
    return worker;
  }

  return {
    async invoke(lambda: LambdaFunction, event: unknown, timeoutMs = lambda.Timeout * 1000) {
      const worker = idle.get(lambda)?.pop() ?? coldStart(lambda);
      worker.postMessage({ event, timeoutMs });
      const [reply] = await once(worker, 'message');
      idle.set(lambda, [...(idle.get(lambda) ?? []), worker]);
      return reply as { result?: unknown; error?: object };
    },
    stop: () => Promise.all(all.map((worker) => worker.terminate())),
  };
}
