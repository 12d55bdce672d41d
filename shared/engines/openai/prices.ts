import type { EngineSettings, Price } from '../engine-settings.ts';

/** OpenAI's list prices of November 2026. */
const LIST_PRICES: Record<string, Price> = {
  'gpt-6-astra': { input: 10, cachedInput: 1, output: 50 },
  'gpt-6.1-sol': { input: 2, cachedInput: 0.1, output: 10 },
  'gpt-6.1-terra': { input: 1, cachedInput: 0.05, output: 5 },
  'gpt-6-luna': { input: 0.1, cachedInput: 0.01, output: 0.5 },
  'text-embedding-3-small': { input: 0.02, output: 0 },
  'text-embedding-3-large': { input: 0.13, output: 0 },
};

const CACHE_WRITE_SURCHARGE = 0.25;

export interface Tokens {
  input: number;
  output: number;
  /** The parts of the input that the server read from its prompt cache, and wrote to it. */
  cacheRead?: number;
  cacheWritten?: number;
}

/** Null if the model's price is unknown. */
export function costUsd({ prices }: EngineSettings, model: string, tokens: Tokens): number | null {
  const price = prices?.[model] ?? LIST_PRICES[model];
  if (!price) return null;
  const { input, output, cacheRead = 0, cacheWritten = 0 } = tokens;
  const fresh = input - cacheRead + cacheWritten * CACHE_WRITE_SURCHARGE;
  return (fresh * price.input + cacheRead * (price.cachedInput ?? price.input) + output * price.output) / 1e6;
}
