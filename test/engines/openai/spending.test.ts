import { expect, test } from 'vitest';
import { memorySpend } from '../../../shared/stores/memory.ts';
import { sum } from '../../../shared/text/collections.ts';
import { capitals, greet, setUp, shout, words } from './fixture.ts';

const prices = { small: { input: 2, cachedInput: 0.5, output: 10 } };
const reporting = (usage) => ({ envelope: () => ({ usage }) });
/** Each call uses nearly all that it may, so the cap has no slack to hide behind. */
const GREEDY = {
  ...reporting({ prompt_tokens: 100, completion_tokens: 4000 }),
  latency: { firstTokenMs: 2, perOutputTokenMs: 0 },
};

test('counts what the server reports, at the prices given', async () => {
  const details = { cached_tokens: 400, cache_write_tokens: 200 };
  const usage = { prompt_tokens: 1000, completion_tokens: 50, prompt_tokens_details: details };
  const { model } = await setUp(reporting(usage), { prices });
  await greet(model);
  // 400 plain at 2, 200 written at 2.5, 400 read at 0.5, and 50 out at 10.
  expect(model.takeUsage()).toEqual({
    calls: 1,
    cached: 0,
    inputTokens: 1000,
    outputTokens: 50,
    estimatedCalls: 0,
    costUsd: 0.002,
  });
  expect(model.takeUsage().calls).toBe(0);
});

test('an unknown price is null, and missing usage is estimated, never zero', async () => {
  const { model } = await setUp(reporting(null));
  await greet(model);
  const usage = model.takeUsage();
  expect(usage).toMatchObject({ costUsd: null, estimatedCalls: 1 });
  expect(Math.min(usage.inputTokens, usage.outputTokens)).toBeGreaterThan(0);
});

test('a cost cap without a price is refused before any call', async () => {
  const { newRun } = await setUp();
  expect(() => newRun({ maxCostUsd: 1 })).toThrow(expect.objectContaining({ name: 'InputError' }));
  expect(() => newRun({ maxCostUsd: 1, prices, judgeModel: 'other' })).toThrow(/--price other=/);
});

test.each([
  ['--max-tokens', { maxTokens: 30_000 }, 7],
  ['--max-cost', { maxCostUsd: 0.25 }, 6],
])('%s holds with every call in flight, and the run resumes', async (flag, cap, affordable) => {
  const { newRun, server } = await setUp(GREEDY, { concurrency: 50, prices });
  await expect(newRun(cap).askEach(shout(words(200)))).rejects.toMatchObject({
    name: 'RunStoppedError',
    message: expect.stringContaining(flag),
  });
  expect(server.calls).toHaveLength(affordable);
  expect(await newRun().askEach(shout(words(200)))).toEqual(capitals(words(200)));
  expect(server.calls).toHaveLength(50);
});

test('waits for reservations to come back before it gives up', async () => {
  const { model, server } = await setUp({}, { concurrency: 50, maxTokens: 12_000 });
  expect(await model.askEach(shout(words(80)))).toEqual(capitals(words(80)));
  expect(server.mostInFlight).toBeLessThanOrEqual(2);
});

test('engines that share a counter keep one cap', async () => {
  const { newRun, server } = await setUp(GREEDY, { maxTokens: 30_000 });
  const spend = memorySpend();
  await Promise.allSettled(words(20).map((name) => greet(newRun({}, { spend, capPatienceMs: 50 }), name)));
  expect(server.calls.length).toBeGreaterThan(0);
  expect(server.calls.length * 4100).toBeLessThanOrEqual(30_000);
});

test("an engine waits for another's reservation, and the counter ends at what was used", async () => {
  const { newRun, server } = await setUp({}, { maxTokens: 6000 });
  const spend = memorySpend();
  await Promise.all(['Ada', 'Bo'].map((name) => greet(newRun({}, { spend, capPatienceMs: 5000 }), name)));
  const used = sum(server.calls.map((call) => call.inputTokens + call.outputTokens));
  expect((await spend.add({ tokens: 0, usd: 0 })).tokens).toBe(used);
});

test('a call whose answer was lost counts as spent, and a rejected one does not', async () => {
  const once = (fault) => ({ faults: ({ index }) => (index === 0 ? fault : undefined) });
  await expect(greet((await setUp(once('reset'), { maxTokens: 6000 })).model)).rejects.toThrow(/--max-tokens/);
  await expect(greet((await setUp(once('rate-limit'), { maxTokens: 6000 })).model)).resolves.toBeDefined();
});
