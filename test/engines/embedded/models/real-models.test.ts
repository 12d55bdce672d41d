import { expect, it } from 'vitest';
import { localAligner } from '../../../../shared/engines/embedded/models/aligner.ts';
import {
  embedTexts,
  ENGLISH_EMBEDDER,
  MULTILINGUAL_EMBEDDER,
} from '../../../../shared/engines/embedded/models/embedder.ts';
import { keptEmbeddings } from '../../../../shared/engines/embedded/models/kept-embeddings.ts';
import { readModelFiles } from '../../../../shared/engines/embedded/models/model-files.ts';
import { feedsOf, loadNetwork } from '../../../../shared/engines/embedded/models/network.ts';
import { localReranker } from '../../../../shared/engines/embedded/models/reranker.ts';
import { secondProcess } from '../../../../shared/engines/embedded/models/second-process.ts';
import { memoryTable } from '../../../../shared/stores/memory.ts';
import { cosine, toUnitLength } from '../../../../shared/text/similarity.ts';
import { scratchFolder } from '../../../../testkit/scratch-folder.ts';

const options = { signal: new AbortController().signal };

it('puts a paraphrase nearer than a sentence that only shares its words', async () => {
  const embed = keptEmbeddings(ENGLISH_EMBEDDER, options, memoryTable());
  const [fact, paraphrase, other] = await embed([
    'The clinic hired two more doctors.',
    'A pair of physicians joined the surgery.',
    'The quarry hired two more diggers.',
  ]);
  expect(cosine(fact!, fact!)).toBeCloseTo(1);
  expect(cosine(fact!, paraphrase!)).toBeGreaterThan(cosine(fact!, other!));
});

it('needs the model only for texts that the report has not embedded before', async () => {
  const table = memoryTable();
  const texts = Array.from({ length: 520 }, (_, number) => `Bay ${number}`);
  const embed = keptEmbeddings(ENGLISH_EMBEDDER, options, table);
  const first = await Promise.all([embed(texts.slice(0, 10)), embed(texts.slice(10))]);

  const withoutModel = keptEmbeddings(ENGLISH_EMBEDDER, { ...options, modelDir: scratchFolder() }, table);
  expect(await withoutModel(texts)).toEqual(first.flat());
  await expect(withoutModel(['A new sentence.'])).rejects.toThrow(/needs the model Xenova/);
});

it('ranks an answer above a passage on the same subject', async () => {
  const rerank = localReranker(options);
  const question = 'When does the pool open?';
  expect(await rerank(question, 'The pool opens at 7 am.')).toBeGreaterThan(0);
  expect(await rerank(question, 'Children must wear a cap when they swim.')).toBeLessThan(-5);
});

it('aligns a question best with the passage that has a counterpart for each of its words', async () => {
  const align = localAligner(MULTILINGUAL_EMBEDDER, options);
  const [answer, ...others] = await align('Wann öffnet das Schwimmbad?', [
    'Das Freibad macht um sieben Uhr auf.',
    'Der Zug hält nur werktags.',
    'Die Miete ist gestiegen.',
  ]);
  expect(answer).toBeGreaterThan(Math.max(...others));
});

it('gets the same vector from a second process, and an error once that has ended', async () => {
  const [network, [weights]] = [
    await loadNetwork(ENGLISH_EMBEDDER, options),
    await readModelFiles(ENGLISH_EMBEDDER, options),
  ];
  const ids = [101, ...network.encode('The tide turns at noon.'), 102];
  const second = secondProcess(weights!);
  const outputs = await second.run([feedsOf(ids)]).finally(() => second.stop());
  expect(outputs.map(toUnitLength)).toEqual(await embedTexts(['The tide turns at noon.'], ENGLISH_EMBEDDER, options));
  await expect(second.run([feedsOf(ids)])).rejects.toThrow();
});
