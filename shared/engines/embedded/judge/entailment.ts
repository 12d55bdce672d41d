import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { ModelOptions } from '../models/model-files.ts';
import { loadNetwork, MAX_CHARACTERS, type Network, type NetworkSource } from '../models/network.ts';
import { editGraph } from './edit-graph.ts';
import { firstTokenOnly } from './first-token-only.ts';
import { scalePerToken } from './scale-per-token.ts';
import { trimAttention } from './trim-attention.ts';

/** The model's logits for the three ways in which a premise can bear on a claim. */
export interface Entailment {
  entails: number;
  neutral: number;
  contradicts: number;
  /** The mean of its inner states for the claim's tokens. */
  states?: number[];
}

export type Scorer = (premise: string, claim: string) => Promise<Entailment>;

/** The mean of the model's inner states for a line that it reads alone. */
export type Encoder = (line: string) => Promise<Float32Array>;

/** Two thirds of the way up, the model knows best what sort of sentence it has. */
const LINE_STATES = '/deberta/encoder/layer.7/output/LayerNorm/Add_1_output_0';
/** Two layers on, they show best whether a claim has found its support. */
const CLAIM_STATES = '/deberta/encoder/layer.9/output/LayerNorm/Add_1_output_0';
const DIMENSIONS = 768;
/** A line's opening shows its sort. */
const MAX_LINE_TOKENS = 32;

export const ENTAILMENT_MODEL: NetworkSource = {
  repository: 'MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7',
  revision: 'b5113eb38ab63efdd7f280f8c144ea8b13f978ce',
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
  // More threads than eight no longer speed up so small a model.
  threads: Math.min(availableParallelism(), 8),
  rewrite: (weights) => editGraph(weights, [scalePerToken, firstTokenOnly, trimAttention], [LINE_STATES, CLAIM_STATES]),
};
const [OPENING_ID, SEPARATOR_ID] = [1, 2];
const MAX_TOKENS = 512;
const MAX_CLAIM_TOKENS = 256;
const MAX_KNOWN_WORDS = 20_000;

/** The model is fetched and loaded when a claim first needs it. */
export function localScorer(options: ModelOptions): Scorer {
  return async (premise, claim) => {
    const network = await loadNetwork(ENTAILMENT_MODEL, options);
    const ending = [SEPARATOR_ID, ...idsOf(claim, network).slice(0, MAX_CLAIM_TOKENS), SEPARATOR_ID];
    const opening = [OPENING_ID, ...idsOf(premise, network)].slice(0, MAX_TOKENS - ending.length);
    const outputs = await network.outputs([...opening, ...ending]);
    const [entails = 0, neutral = 0, contradicts = 0] = outputs.logits!;
    return { entails, neutral, contradicts, states: [...meanAfter(opening.length, outputs[CLAIM_STATES]!)] };
  };
}

export function localEncoder(options: ModelOptions): Encoder {
  return async (line) => {
    await setImmediate();
    options.signal.throwIfAborted();
    const network = await loadNetwork(ENTAILMENT_MODEL, options);
    const ids = idsOf(line, network).slice(0, MAX_LINE_TOKENS);
    return meanAfter(0, (await network.outputs([OPENING_ID, ...ids, SEPARATOR_ID]))[LINE_STATES]!);
  };
}

/** The mean state of the tokens between the mark at `mark` and the closing one. */
function meanAfter(mark: number, states: Float32Array): Float32Array {
  const own = states.subarray((mark + 1) * DIMENSIONS, -DIMENSIONS);
  const mean = new Float32Array(DIMENSIONS);
  for (let at = 0; at < own.length; at++) mean[at % DIMENSIONS]! += (own[at]! * DIMENSIONS) / own.length;
  return mean;
}

const knownWords = new Map<string, number[]>();

/** No token spans a space, and the tokenizer is slow, so each word is encoded once. */
function idsOf(text: string, network: Network): number[] {
  if (knownWords.size > MAX_KNOWN_WORDS) knownWords.clear();
  return text
    .slice(0, MAX_CHARACTERS)
    .split(' ')
    .flatMap((word) => {
      // A text that holds "[SEP]" must not be able to end the premise.
      const ids = knownWords.get(word) ?? network.encode(word).filter((id) => id > SEPARATOR_ID);
      knownWords.set(word, ids);
      return ids;
    });
}

export interface Odds {
  /** The log odds that the premise implies the claim. */
  entailment: number;
  /** The chance that it contradicts it. */
  contradiction: number;
}

/** About the most that the model says for a claim. In its place, this shows what code alone has against one. */
export const CONVINCED: Odds = { entailment: 4, contradiction: 0 };

export function oddsOf({ entails, neutral, contradicts }: Entailment): Odds {
  const against = Math.exp(neutral) + Math.exp(contradicts);
  return {
    entailment: entails - Math.log(against),
    contradiction: Math.exp(contradicts) / (Math.exp(entails) + against),
  };
}
