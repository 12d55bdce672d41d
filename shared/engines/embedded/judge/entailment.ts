import { availableParallelism } from 'node:os';
import { readModelFiles, type ModelOptions, type ModelSource } from './model-files.ts';

/** The model's logits for the three ways in which a premise can bear on a claim. */
export interface Entailment {
  entails: number;
  neutral: number;
  contradicts: number;
}

export type Scorer = (premise: string, claim: string) => Promise<Entailment>;

const MODEL: ModelSource = {
  repository: 'MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7',
  files: [
    {
      path: 'onnx/model_quantized.onnx',
      bytes: 338_679_133,
      sha256: '18307c3bcb5d896a624c077af061b259d341829f3d13c8b3d49a044e28d4fe6a',
    },
    {
      path: 'tokenizer.json',
      bytes: 16_316_151,
      sha256: 'e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a',
    },
  ],
};
const [OPENING_ID, SEPARATOR_ID] = [1, 2];
const MAX_TOKENS = 512;
const MAX_CLAIM_TOKENS = 256;
const MAX_CHARACTERS = 4000;
/** More threads than this no longer speed up so small a model. */
const MAX_THREADS = 8;

/** The model is fetched and loaded when a claim first needs it. */
export function localScorer(options: ModelOptions): Scorer {
  let scorer: Promise<Scorer> | undefined;
  return async (premise, claim) => (await (scorer ??= loadScorer(options)))(premise, claim);
}

async function loadScorer(options: ModelOptions): Promise<Scorer> {
  const [onnx, { Tokenizer }, { scalePerToken }, [weights, vocabulary]] = await Promise.all([
    import('onnxruntime-node'),
    import('@huggingface/tokenizers'),
    import('./scale-per-token.ts'),
    readModelFiles(MODEL, options),
  ]);
  const session = await onnx.InferenceSession.create(scalePerToken(weights!), {
    intraOpNumThreads: Math.min(availableParallelism(), MAX_THREADS),
  });
  const tokenizer = new Tokenizer(JSON.parse(vocabulary!.toString()), {});
  // A text that holds "[SEP]" must not be able to end the premise.
  const encode = (text: string): number[] =>
    tokenizer
      .encode(text.slice(0, MAX_CHARACTERS), { add_special_tokens: false })
      .ids.filter((id: number) => id > SEPARATOR_ID);

  return async (premise, claim) => {
    const ending = [SEPARATOR_ID, ...encode(claim).slice(0, MAX_CLAIM_TOKENS), SEPARATOR_ID];
    const ids = [OPENING_ID, ...encode(premise)].slice(0, MAX_TOKENS - ending.length).concat(ending);
    const { logits } = await session.run({
      input_ids: new onnx.Tensor('int64', BigInt64Array.from(ids, BigInt), [1, ids.length]),
      attention_mask: new onnx.Tensor('int64', new BigInt64Array(ids.length).fill(1n), [1, ids.length]),
    });
    const [entails = 0, neutral = 0, contradicts = 0] = Array.from(logits!.data as Float32Array);
    return { entails, neutral, contradicts };
  };
}
