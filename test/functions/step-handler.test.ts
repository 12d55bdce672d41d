import { ConditionalCheckFailedException, DynamoDBClient, UpdateItemCommand } from '@aws-sdk/client-dynamodb';
import { PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { mockClient } from 'aws-sdk-client-mock';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { stepHandler } from '../../functions/runtime/step-handler.ts';
import { logger } from '../../functions/runtime/telemetry.ts';
import { NO_USAGE } from '../../shared/engines/usage.ts';
import { InputError } from '../../shared/errors.ts';
import type { Context } from '../../shared/flows/flow.ts';

const [dynamo, s3] = [mockClient(DynamoDBClient), mockClient(S3Client)];
const warn = vi.spyOn(logger, 'warn').mockReturnValue();
vi.spyOn(logger, 'info').mockReturnValue();
const updates = () => JSON.stringify(dynamo.commandCalls(UpdateItemCommand).map(({ args }) => args[0].input));

function invoke(run: (context: Context) => Promise<'done' | void>, step = 'only') {
  const steps = [{ kind: 'single', name: 'only', label: 'Only', run } as const];
  const flow = { name: 'toy', options: z.object({ strict: z.boolean() }), steps, result: async () => true };
  const event = { run: { kind: 'report', name: 'q3', execution: 'arn:run-1' }, step };
  return stepHandler(flow, (published) => ({ published }))(event, { getRemainingTimeInMillis: () => 900_000 });
}

beforeEach(() => {
  const settings = { bucket: 'bucket', scratchBucket: 'scratch', table: 'table', engine: { model: 'm' } };
  vi.stubEnv('FACTLINE_SETTINGS', JSON.stringify(settings));
  dynamo.reset().resolves({ Attributes: { flowOptions: { S: '{"strict":true}' } } });
  s3.reset();
  warn.mockClear();
});
afterEach(() => void vi.useRealTimers());

it("gives a step its run's options, and passes on that the flow is done", async () => {
  expect(await invoke(async ({ options }) => (options.strict ? 'done' : undefined))).toEqual({ done: true });
  expect(await invoke(async () => undefined)).toEqual({ done: false });
});

it("keeps an error's message for the run's record, and out of the log and the state's history", async () => {
  const message = 'Merger plan.pdf says:\n    at the board meeting (in private)';
  const thrown = await invoke(() => Promise.reject(new InputError(message))).catch((error) => error);
  expect(thrown.name).toBe('InputError');
  expect(JSON.stringify([thrown.stack, thrown.cause, warn.mock.calls])).not.toMatch(/Merger|board/);
  expect(JSON.stringify(warn.mock.calls)).toContain('step-handler.test.ts');
  expect(updates()).toMatch(/finalFailure.*Merger plan/);
});

it('books what a failed attempt used', async () => {
  const failing = invoke(async ({ engine }) => {
    engine.takeUsage = () => ({ ...NO_USAGE, calls: 2 });
    throw new TypeError('A bug');
  });
  await expect(failing).rejects.toMatchObject({ name: 'TypeError' });
  expect(s3.commandCalls(PutObjectCommand)[0]!.args[0].input.Key).toMatch(/^report\/q3\/run-1\/usage\/only\//);
});

it('signals half a minute before the deadline, and asks for a retry whatever the step then throws', async () => {
  vi.useFakeTimers();
  const stopped = vi.fn();
  const running = invoke(async ({ signal }) => {
    await new Promise((resolve) => signal.addEventListener('abort', resolve));
    throw new DOMException('Aborted', 'AbortError');
  }).catch(stopped);
  await vi.advanceTimersByTimeAsync(869_000);
  expect(stopped).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1000);
  await running;
  expect(stopped.mock.calls[0]![0].name).toBe('TransientError');
});

it('treats throttling that outlasted the SDK as passing', async () => {
  const throttled = Object.assign(new Error('Slow down'), { name: 'SlowDown', $metadata: { attempts: 8 } });
  await expect(invoke(() => Promise.reject(throttled))).rejects.toMatchObject({ name: 'TransientError' });
});

it('runs no step of a run that has ended, nor one that a new deployment has removed', async () => {
  const step = vi.fn();
  await expect(invoke(step, 'removed')).rejects.toMatchObject({ name: 'RunStoppedError' });
  dynamo.rejects(new ConditionalCheckFailedException({ message: '', $metadata: {} }));
  await expect(invoke(step)).rejects.toMatchObject({ name: 'RunStoppedError' });
  expect(step).not.toHaveBeenCalled();
});
