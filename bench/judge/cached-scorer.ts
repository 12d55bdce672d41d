import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { type Entailment, localScorer, type Scorer } from '../../shared/engines/embedded/judge/entailment.ts';
import { sha256 } from '../../shared/text/hash.ts';

/** Delete it after a change to the model or to how it is run. */
const CACHE = '.cache/judge-scores.jsonl';
const entrySchema = z.tuple([
  z.string(),
  z.object({ entails: z.number(), neutral: z.number(), contradicts: z.number(), states: z.array(z.number()) }),
]);

/** The local model, with each score kept on disk: a second fit or measurement takes seconds. */
export function cachedScorer(): Scorer {
  const lines = existsSync(CACHE) ? readFileSync(CACHE, 'utf8').split('\n').filter(Boolean) : [];
  const scores = new Map<string, Entailment>(lines.map((line) => entrySchema.parse(JSON.parse(line))));
  const score = localScorer({ signal: new AbortController().signal });
  mkdirSync(dirname(CACHE), { recursive: true });
  return async (premise, claim) => {
    const key = sha256(JSON.stringify([premise, claim]));
    if (!scores.has(key)) {
      scores.set(key, await score(premise, claim));
      appendFileSync(CACHE, `${JSON.stringify([key, scores.get(key)])}\n`);
    }
    return scores.get(key)!;
  };
}
