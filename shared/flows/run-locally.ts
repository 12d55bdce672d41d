import pLimit from 'p-limit';
import type { Context, FanOutStep, Flow } from './flow.ts';
import { workList } from './scratch.ts';
import { bookUsage } from './step-usage.ts';

export interface Progress {
  step: string;
  label: string;
  done: number;
  total: number;
}

interface LocalRun {
  /** How many items of a step are worked on at once. */
  concurrency: number;
  onProgress?: (progress: Progress) => void;
}

export async function runLocally<Options, Result>(
  flow: Flow<Options, Result>,
  context: Context<Options>,
  run: LocalRun,
): Promise<Result> {
  for (const step of flow.steps) {
    context.signal.throwIfAborted();
    try {
      if (step.kind === 'fan-out') {
        await runItems(step, context, run);
        continue;
      }
      run.onProgress?.({ step: step.name, label: step.label, done: 0, total: 1 });
      const outcome = await step.run(context);
      run.onProgress?.({ step: step.name, label: step.label, done: 1, total: 1 });
      if (outcome === 'done') break;
    } finally {
      await bookUsage(context, step.name);
    }
  }
  return flow.result(context);
}

/** After a failure no item starts, but those under way finish, so that what they paid for reaches the cache. */
async function runItems<Options>(step: FanOutStep<Options>, context: Context<Options>, run: LocalRun): Promise<void> {
  const items = await workList(context, step.name);
  if (items.length === 0) return;
  const failures: unknown[] = [];
  let done = 0;
  const report = (): void => run.onProgress?.({ step: step.name, label: step.label, done, total: items.length });

  report();
  await pLimit(run.concurrency).map(items, async (item) => {
    if (failures.length > 0) return;
    try {
      context.signal.throwIfAborted();
      await step.run(context, item);
      done++;
      report();
    } catch (error) {
      failures.push(error);
    }
  });
  if (failures.length > 0) throw failures[0];
}
