import { expect, test } from 'vitest';
import { cosine } from '../../../shared/text/similarity.ts';
import { greet, setUp, words } from './fixture.ts';

test('gives unit vectors in order, and the same ones from the cache', async () => {
  const { model, newRun, server } = await setUp();
  const texts = ['red fox', 'blue whale', 'red fox', 'red hen', ''];
  const vectors = await model.embed(texts);
  expect(vectors.slice(0, 4).map((vector) => cosine(vectors[0], vector).toFixed(2))).toEqual([
    '1.00',
    '0.00',
    '1.00',
    '0.50',
  ]);
  expect(await newRun().embed(texts)).toEqual(vectors);
  expect(server.requests.map(({ input }) => input)).toEqual([['red fox', 'blue whale', 'red hen', '-']]);
});

test("keeps each request within the servers' limits", async () => {
  const { model, server } = await setUp();
  expect(await model.embed([...words(200), 'long '.repeat(20_000)])).toHaveLength(201);
  expect(server.requests.every(({ input }) => input.length <= 100 && input.join().length < 5000)).toBe(true);
});

test('a server without embeddings is asked once, and chat goes on', async () => {
  const { model, server } = await setUp({ embeddings: false });
  expect(await model.embed(words(500))).toBeUndefined();
  expect(await model.embed(['more'])).toBeUndefined();
  expect(server.requests).toHaveLength(1);
  expect(await greet(model)).toEqual({ text: 'Hello, Ada' });
});

test('an embedding model that the user named must exist, and "none" asks for nothing', async () => {
  const { newRun, server } = await setUp({ embeddings: false });
  expect(await newRun({ embedModel: 'none' }).embed(['a'])).toBeUndefined();
  expect(server.requests).toEqual([]);
  await expect(newRun({ embedModel: 'mine' }).embed(['a'])).rejects.toThrow(/does not serve mine/);
});
