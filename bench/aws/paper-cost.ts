import { deploySettingsSchema } from '../../infra/settings.ts';
import { sum } from '../../shared/text/collections.ts';
import type { StepCost } from './run-step.ts';

/** US dollars in us-east-1, January 2027. */
const PRICES = {
  transition: 0.025 / 1e3,
  invocation: 0.2 / 1e6,
  gbSecond: 0.0000133334,
  s3Read: 0.0004 / 1e3,
  s3Write: 0.005 / 1e3,
  readUnit: 0.125 / 1e6,
  writeUnit: 0.625 / 1e6,
};
/** A Lambda is paid for while it waits. No two waits are taken to overlap, so the cost errs high. */
const WAIT_SECONDS = { call: 1, outputToken: 1 / 50, s3Request: 0.03 };
/** Two admissions with their choices and a wait, the result, the finish, and the execution's start and end. */
const WRAPPER_TRANSITIONS = 9;

/** A single step is a task and a choice. An item is a child execution: its start, its task and its end. */
export function transitionsOf(steps: StepCost[]): number {
  return WRAPPER_TRANSITIONS + sum(steps.map(({ items }) => (items === undefined ? 2 : 1 + 3 * items)));
}

/** What AWS would charge for uploading the sources and running the steps. Storage and the model are not in it. */
export function costOf(steps: StepCost[], run: { sources: number; calls: number; outputTokens: number }): number {
  const total = (field: keyof StepCost): number => sum(steps.map((step) => step[field] ?? 1));
  const [invocations, s3Reads, s3Writes] = [total('items'), total('s3Reads') + run.sources, total('s3Writes')];
  const seconds =
    total('cpuSeconds') +
    run.calls * WAIT_SECONDS.call +
    run.outputTokens * WAIT_SECONDS.outputToken +
    (s3Reads + s3Writes) * WAIT_SECONDS.s3Request;
  return sum([
    transitionsOf(steps) * PRICES.transition,
    (invocations + run.sources) * PRICES.invocation,
    seconds * (deploySettingsSchema.shape.memoryMb.parse(undefined) / 1024) * PRICES.gbSecond,
    s3Reads * PRICES.s3Read,
    (s3Writes + run.sources) * PRICES.s3Write,
    (total('readUnits') + run.sources) * PRICES.readUnit,
    // Each invocation notes its start and its end in the run's record.
    (total('writeUnits') + 2 * invocations) * PRICES.writeUnit,
  ]);
}
