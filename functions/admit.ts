import { z } from 'zod';
import { InputError } from '../shared/errors.ts';
import { readJob, swapField } from '../shared/stores/aws/job-record.ts';
import { scratchPrefix, type Run } from '../shared/stores/aws/layout.ts';
import { takeLease } from '../shared/stores/aws/lease.ts';
import { runRecord } from '../shared/stores/aws/run-record.ts';
import type { ObjectVersion } from '../shared/stores/aws/s3.ts';
import { inputVersions, saveSnapshot } from '../shared/stores/aws/snapshot.ts';
import { admitSettingsSchema, executionEventSchema, readSettings, runOf } from './runtime/contract.ts';
import { logger } from './runtime/telemetry.ts';

/** A bundle that never goes quiet is read after this long all the same. */
const PATIENCE_SECONDS = 3600;
/** At this pace, a day of waiting stays within an execution's 25,000 history events. */
const SLOWEST_POLL_SECONDS = 60;

const eventSchema = executionEventSchema.extend({ startedAt: z.coerce.date() });

/** Lets an execution begin once it is alone with its job and the inputs have gone quiet, or says how long to wait. */
export async function handler(payload: unknown): Promise<{ waitSeconds: number; run?: Run; scratch?: string }> {
  const { quietSeconds, ...storage } = readSettings(admitSettingsSchema);
  const event = eventSchema.parse(payload);
  const run = runOf(event);
  if (!run) throw new InputError('Start the state machine with { "name": NAME }, where NAME is a folder of inputs.');

  const waited = secondsSince(event.startedAt);
  if (!(await takeLease(storage.table, run))) {
    return { waitSeconds: Math.min(Math.floor(waited / 10) + 1, SLOWEST_POLL_SECONDS) };
  }
  const untilQuiet = (versions: ObjectVersion[]): number => {
    const age = versions.reduce((least, { modified }) => Math.min(least, secondsSince(modified)), Infinity);
    return waited > PATIENCE_SECONDS ? 0 : Math.ceil(quietSeconds - age);
  };
  const early = untilQuiet(await inputVersions(storage, run));
  if (early > 0) return { waitSeconds: early };

  // From here on a change starts another execution. So the listing that counts must come after this write.
  await swapField(storage.table, run, 'next', { from: run.execution, to: undefined });
  const versions = await inputVersions(storage, run);
  const late = untilQuiet(versions);
  if (late > 0) return { waitSeconds: late };

  await saveSnapshot(storage, run, versions);
  await runRecord(storage.table, run).start((await readJob(storage.table, run)).options, new Date());
  logger.info('Run admitted', run);
  return { waitSeconds: 0, run, scratch: scratchPrefix(run) };
}

function secondsSince(time: Date): number {
  return (Date.now() - time.getTime()) / 1000;
}
