import { expect, test } from 'vitest';
import { MULTILINGUAL_EMBEDDER } from '../../../../shared/engines/embedded/models/embedder.ts';
import { readModelFiles } from '../../../../shared/engines/embedded/models/model-files.ts';
import { loadTokenizer } from '../../../../shared/engines/embedded/models/tokenizer.ts';

test('the first few texts get the ids that the whole vocabulary gives', async () => {
  const [, file] = await readModelFiles(MULTILINGUAL_EMBEDDER, { signal: new AbortController().signal });
  const encode = await loadTokenizer(file!.toString());
  const texts = ['Wann fährt die Fähre?', '渡轮几点开？', 'ﬁve ① <mask>\u200b😀𠮷\ttabs\u00a0too'];
  const first = texts.map(encode);
  encode('A long text makes it index every piece. '.repeat(10));
  expect(first).toEqual(texts.map(encode));
  expect(first[0]!.length).toBeGreaterThan(4);
});
