import { InputError } from '../../../errors.ts';
import { cacheFolder, readModelFiles, type ModelOptions, type ModelSource } from './model-files.ts';
import { loadTokenizer } from './tokenizer.ts';

/** Its files are the weights and then the tokenizer. */
export interface NetworkSource extends ModelSource {
  threads: number;
  rewrite?(weights: Uint8Array): Uint8Array;
}

export interface Network {
  /** Token ids, with none added. */
  encode(text: string): number[];
  /**
   * The first output for one input, which may be in two segments. Inputs are never batched: a quantised model
   * would scale a batch as a whole, so that each result depended on its neighbours.
   */
  run(first: number[], second?: number[]): Promise<Float32Array>;
  /** The same, with every output by its name. */
  outputs(first: number[], second?: number[]): Promise<Record<string, Float32Array>>;
}

export type Feeds = Record<string, BigInt64Array>;

export const MAX_CHARACTERS = 4000;

const loaded = new Map<string, Promise<Network>>();

/** Loads each model once in a process. A load that failed, or that another run cancelled, is tried again. */
export function loadNetwork(source: NetworkSource, options: ModelOptions): Promise<Network> {
  const key = `${options.modelDir ?? cacheFolder()} ${source.repository}`;
  const start = (): Promise<Network> => {
    const loading = load(source, options);
    loaded.set(key, loading);
    loading.catch(() => loaded.delete(key));
    return loading;
  };
  return loaded.get(key)?.catch(() => loadNetwork(source, options)) ?? start();
}

async function load(source: NetworkSource, options: ModelOptions): Promise<Network> {
  // The runtime comes first, so that a machine that cannot run a model does not download one.
  const onnx = await loadRuntime();
  const { weights, vocabulary } = await readParts(source, options);
  const encode = await loadTokenizer(vocabulary);
  // Only errors: the runtime would warn of each constant that a rewrite has left unused.
  const session = await onnx.InferenceSession.create(weights, {
    intraOpNumThreads: source.threads,
    logSeverityLevel: 3,
  });
  const outputs: Network['outputs'] = async (first, second) => {
    const inputs = feedsOf(first, second);
    const feeds = session.inputNames.map((name) => [
      name,
      new onnx.Tensor('int64', inputs[name]!, [1, inputs[name]!.length]),
    ]);
    const tensors = await session.run(Object.fromEntries(feeds));
    return Object.fromEntries(Object.entries(tensors).map(([name, { data }]) => [name, data as Float32Array]));
  };
  return {
    encode: (text) => encode(text.slice(0, MAX_CHARACTERS)),
    run: async (first, second) => (await outputs(first, second))[session.outputNames[0]!]!,
    outputs,
  };
}

export function feedsOf(first: number[], second: number[] = []): Feeds {
  const ids = BigInt64Array.from([...first, ...second], BigInt);
  return {
    input_ids: ids,
    attention_mask: new BigInt64Array(ids.length).fill(1n),
    token_type_ids: new BigInt64Array(ids.length).fill(1n, first.length),
  };
}

/** Apart from `load`, so that the file's own bytes can be freed before the runtime makes its copies. */
async function readParts(
  source: NetworkSource,
  options: ModelOptions,
): Promise<{ weights: Uint8Array; vocabulary: string }> {
  const [weights, vocabulary] = await readModelFiles(source, options);
  return { weights: source.rewrite?.(weights!) ?? weights!, vocabulary: vocabulary!.toString() };
}

async function loadRuntime(): Promise<typeof import('onnxruntime-node')> {
  try {
    return await import('onnxruntime-node');
  } catch (cause) {
    throw new InputError(
      'The embedded engine cannot run here, because ONNX Runtime did not load. It needs an x64 or Arm64 machine with ' +
        'macOS, a Linux with glibc (not Alpine), or Windows with the Microsoft Visual C++ Redistributable. ' +
        'Use one of those, or pass --model.',
      { cause },
    );
  }
}
