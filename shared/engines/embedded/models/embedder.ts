import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { toUnitLength } from '../../../text/similarity.ts';
import { type ModelOptions, readModelFiles } from './model-files.ts';
import { feedsOf, loadNetwork, type Network, type NetworkSource } from './network.ts';
import { secondProcess } from './second-process.ts';

export interface EmbeddingModel extends NetworkSource {
  /** The ids of the tokens that open and close an input. */
  frame: [number, number];
}

/** Unit vectors, one for each text. */
export type Embed = (texts: string[]) => Promise<Float32Array[]>;

export const DIMENSIONS = 384;
/** Both models were trained on no more. */
const MAX_TOKENS = 128;
/** Fewer texts are done before a second process has started. */
const SHARED = { least: 500, atOnce: 16 };

export const ENGLISH_EMBEDDER: EmbeddingModel = {
  repository: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  files: [
    {
      path: 'onnx/model_quantized.onnx',
      bytes: 22_972_370,
      sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
    },
    {
      path: 'tokenizer.json',
      bytes: 711_661,
      sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
    },
  ],
  // One sentence is too little work to share between threads.
  threads: 1,
  frame: [101, 102],
};

export const MULTILINGUAL_EMBEDDER: EmbeddingModel = {
  repository: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  revision: '86741b4e3f5cb7765a600d3a3d55a0f6a6cb443d',
  files: [
    {
      path: 'onnx/model_quint8_avx2.onnx',
      bytes: 118_453_870,
      sha256: '98a01d88b7de996cdea58c32ca71208c09968d143798814b2ea09d3439dc334f',
    },
    {
      path: 'tokenizer.json',
      bytes: 9_081_518,
      sha256: '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
    },
  ],
  threads: 1,
  frame: [0, 2],
};

/** For each text, the mean of its tokens' states. Many texts are shared with a second process, to the same result. */
export async function embedTexts(
  texts: string[],
  model: EmbeddingModel,
  options: ModelOptions,
): Promise<Float32Array[]> {
  const network = await loadNetwork(model, options);
  const idsOf = (at: number): number[] => tokensFor(texts[at]!, model, network);
  const vectors: Float32Array[] = [];
  const waiting = [...texts.keys()];
  const work = async (): Promise<void> => {
    for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
      options.signal.throwIfAborted();
      vectors[at] = pooled(await network.run(idsOf(at)));
      // The runtime never yields, and replies and signals must get through.
      await setImmediate();
    }
  };
  if (texts.length >= SHARED.least && availableParallelism() > 1) {
    const second = secondProcess((await readModelFiles(model, options))[0]!);
    const help = async (): Promise<void> => {
      while (waiting.length > 0) {
        const own = waiting.splice(-SHARED.atOnce);
        const outputs = await second.run(own.map((at) => feedsOf(idsOf(at)))).catch(() => undefined);
        // If it dies, as for want of memory, this process does the rest.
        if (!outputs) return void waiting.push(...own);
        own.forEach((at, place) => (vectors[at] = pooled(outputs[place]!)));
      }
    };
    // With two lists out at once, it never waits for the next.
    await Promise.all([work(), help(), help()]).finally(() => second.stop());
  }
  await work();
  return vectors;
}

export function tokensFor(text: string, { frame }: EmbeddingModel, network: Network): number[] {
  return [frame[0], ...network.encode(text).slice(0, MAX_TOKENS - 2), frame[1]];
}

function pooled(states: Float32Array): Float32Array {
  const total = new Float32Array(DIMENSIONS);
  for (let from = 0; from < states.length; from += DIMENSIONS)
    for (let at = 0; at < DIMENSIONS; at++) total[at]! += states[from + at]!;
  return toUnitLength(total);
}
