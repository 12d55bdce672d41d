import { sum, tally, unique } from '../../../text/collections.ts';
import { rarity } from '../../../text/search.ts';
import { cosine, toUnitLength } from '../../../text/similarity.ts';
import { DIMENSIONS, type EmbeddingModel, tokensFor } from './embedder.ts';
import type { ModelOptions } from './model-files.ts';
import { loadNetwork } from './network.ts';

/** For each passage, up to 1: how well it has a counterpart for every word of the question, rare words above all. */
export type Align = (question: string, passages: string[]) => Promise<number[]>;

interface TokenStates {
  ids: number[];
  states: Float32Array[];
}

/** The questions of one task share many passages. At 60 KB each, no more than this are kept. */
const MOST_KEPT = 1000;

/** Compares texts token by token, which keeps what a sentence's one vector averages away. It stands in for a reranker. */
export function localAligner(model: EmbeddingModel, options: ModelOptions): Align {
  const kept = new Map<string, TokenStates>();
  const read = async (text: string): Promise<TokenStates> => {
    if (kept.has(text)) return kept.get(text)!;
    options.signal.throwIfAborted();
    const network = await loadNetwork(model, options);
    const ids = tokensFor(text, model, network);
    const all = await network.run(ids);
    const states = ids.map((_, at) => toUnitLength(all.slice(at * DIMENSIONS, (at + 1) * DIMENSIONS)));
    if (kept.size >= MOST_KEPT) kept.clear();
    return kept.set(text, { ids, states }).get(text)!;
  };
  return async (question, passages) => {
    const [asked, others] = [await read(question), [] as TokenStates[]];
    for (const passage of passages) others.push(await read(passage));
    const uses = tally(others.map(({ ids }) => unique(ids)));
    const weights = asked.ids.slice(1, -1).map((id) => rarity(uses.get(id) ?? 0, others.length));
    return others.map(({ states }) => {
      const nearest = (at: number): number => Math.max(...states.map((state) => cosine(asked.states[at + 1]!, state)));
      return sum(weights.map((weight, at) => weight * nearest(at))) / (sum(weights) || 1);
    });
  };
}
