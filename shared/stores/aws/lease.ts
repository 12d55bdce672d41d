import { executionStatus } from './executions.ts';
import { readJob, swapField } from './job-record.ts';
import type { Run } from './layout.ts';
import type { Outcome } from './outcome.ts';
import { runRecord } from './run-record.ts';

const UNKNOWN_FOR_MS = 60_000;

/**
 * Says whether this run now holds its job's lease. A lease has no expiry to renew or outlast: it ends when its holder
 * records an outcome, or when Step Functions says that the holder has stopped.
 */
export async function takeLease(table: string, run: Run): Promise<boolean> {
  const { holder } = await readJob(table, run);
  if (holder === run.execution) return true;
  if (holder !== undefined) {
    const previous = { ...run, execution: holder };
    const outcome = await outcomeOf(table, previous);
    if (!outcome) return false;
    // A holder that died recorded nothing. Ending its run also turns its steps away, should someone redrive it.
    await runRecord(table, previous).end(outcome);
  }
  return swapField(table, run, 'holder', { from: holder, to: run.execution });
}

/** How a run ended, even if it was stopped before it could say so. Undefined while it goes on. */
export async function outcomeOf(table: string, run: Run): Promise<Outcome | undefined> {
  const recorded = async (): Promise<Outcome | undefined> => (await runRecord(table, run).read()).outcome;
  const outcome = await recorded();
  if (outcome) return outcome;
  const status = (await executionStatus(run.execution)) ?? (await statusIfUnknown(table, run));
  // It may have finished between the two reads.
  return status === 'RUNNING' ? undefined : ((await recorded()) ?? { error: status });
}

/** Step Functions is eventually consistent: an execution that it does not know is either brand new or long gone. */
async function statusIfUnknown(table: string, run: Run): Promise<string> {
  const { swappedAtMs } = await readJob(table, run);
  return Date.now() - swappedAtMs < UNKNOWN_FOR_MS ? 'RUNNING' : 'FORGOTTEN';
}
