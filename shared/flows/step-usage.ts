import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import { addUsage, NO_USAGE, usageSchema, type Usage } from '../engines/usage.ts';
import { getJson } from '../stores/json.ts';
import { STORE_CONCURRENCY } from '../stores/store.ts';
import type { Context } from './flow.ts';

const PREFIX = 'usage/';

export interface RunUsage extends Usage {
  steps: Record<string, Usage>;
}

/** Books what the engine has used to a step. A runner calls it after every attempt, because failed ones cost too. */
export async function bookUsage({ engine, scratch }: Context, stepName: string): Promise<void> {
  const usage = engine.takeUsage();
  if (usage.calls + usage.cached > 0) await scratch.put(`${PREFIX}${stepName}/${randomUUID()}`, JSON.stringify(usage));
}

/** What the steps booked so far have used. */
export async function runUsage({ scratch }: Pick<Context, 'scratch'>): Promise<RunUsage> {
  const keys = await scratch.list(PREFIX);
  const bookings = await pLimit(STORE_CONCURRENCY).map(keys, (key) => getJson(scratch, key, usageSchema));
  const steps: Record<string, Usage> = {};
  for (const [index, usage] of bookings.entries()) {
    const step = keys[index]!.split('/')[1]!;
    steps[step] = addUsage(steps[step] ?? NO_USAGE, usage);
  }
  return { ...bookings.reduce(addUsage, NO_USAGE), steps };
}
