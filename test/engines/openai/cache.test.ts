import { expect, test, vi } from 'vitest';
import { MAX_ITEM_BYTES } from '../../../shared/stores/store.ts';
import { capitals, GREET, greet, setUp, shout, words } from './fixture.ts';

test('a second run is served from the cache', async () => {
  const { model, newRun, server } = await setUp();
  expect(await greet(model)).toEqual({ text: 'Hello, Ada' });
  const again = newRun();
  expect(await greet(again)).toEqual({ text: 'Hello, Ada' });
  expect(server.calls).toHaveLength(1);
  expect(again.takeUsage()).toMatchObject({ calls: 0, cached: 1, costUsd: 0 });
});

test('another model, prompt, input or request setting is a miss', async () => {
  const { model, newRun, server } = await setUp();
  await greet(model);
  await greet(model, 'Bo');
  await greet(newRun({ model: 'large' }));
  await greet(newRun({ extraBody: { temperature: 0 } }));
  await model.ask({ ...GREET, system: 'Greet them warmly.' }, 'Ada', { outputTokens: 100 });
  expect(server.calls).toHaveLength(5);
});

test('results are cached item by item, whatever call they came in', async () => {
  const { model, newRun, messages } = await setUp();
  await model.askEach(shout(['a', 'b', 'c']));
  expect(await newRun().askEach(shout(['x', 'c', 'y', 'a']))).toEqual(['X', 'C', 'Y', 'A']);
  expect(messages()).toEqual(['a\nb\nc', 'x\ny']);
});

test('identical items are asked once', async () => {
  const { model, messages } = await setUp();
  expect(await model.askEach(shout(['a', 'b', 'a', 'a']))).toEqual(['A', 'B', 'A', 'A']);
  expect(messages()).toEqual(['a\nb']);
});

test('items share calls in order, up to the limits on count and size', async () => {
  const { model, messages } = await setUp({}, { concurrency: 1 });
  const long = 'long '.repeat(100);
  await model.askEach(shout(['a', 'b', 'c', 'd', 'e', long, 'f', 'g'], { maxInputTokens: 50 }));
  expect(messages()).toEqual(['a\nb\nc\nd', 'e', long, 'f\ng']);
});

test.each([
  ['emptied', () => ''],
  ['cut short', (entry) => entry.slice(0, -3)],
  ['changed but still JSON', (entry) => entry.replace('Ada', 'Eve')],
])('an entry that is %s is a miss, and is mended', async (_, damage) => {
  const { model, newRun, server, table } = await setUp();
  const putMany = vi.spyOn(table, 'putMany');
  await greet(model);
  const [key, entry] = putMany.mock.calls[0][0][0];
  expect(key).toMatch(/^cache\//);
  await table.putMany([[key, damage(entry)]]);

  expect(await greet(newRun())).toEqual({ text: 'Hello, Ada' });
  await greet(newRun());
  expect(server.calls).toHaveLength(2);
});

test('a reply that the caller turns down is never cached', async () => {
  const { model, table } = await setUp();
  const putMany = vi.spyOn(table, 'putMany');
  const asked = model.ask(GREET, 'Ada', { outputTokens: 100, accept: () => false });
  await expect(asked).rejects.toMatchObject({ name: 'RunStoppedError', message: expect.stringMatching(/malformed/) });
  expect(putMany).not.toHaveBeenCalled();
});

test('a result too large for the table is used without being stored', async () => {
  const text = 'large '.repeat(MAX_ITEM_BYTES / 5);
  const { model, table } = await setUp({ answerers: { greet: () => ({ text }) } });
  const putMany = vi.spyOn(table, 'putMany');
  expect(await greet(model)).toEqual({ text });
  expect(putMany.mock.calls.flat(2)).toEqual([]);
});

test('what was answered before a stop is not paid for again', async () => {
  const faults = ({ index }) => (index === 3 ? 'billing' : undefined);
  const { model, newRun, messages } = await setUp({ faults }, { concurrency: 2 });
  await expect(model.askEach(shout(words(40)))).rejects.toThrow(/billing/);
  expect(await newRun().askEach(shout(words(40)))).toEqual(capitals(words(40)));
  expect(messages().join('\n').split('\n').sort()).toEqual(words(40).sort());
});
