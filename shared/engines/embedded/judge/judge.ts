import type { Claim, Judgement } from '../../audit-tasks.ts';
import type { Scorer } from './entailment.ts';
import { observe } from './observe.ts';
import { findVerbatim } from './verbatim.ts';
import { decide, type Weights } from './verdict.ts';

const PLAIN_CONFIDENCE = 0.95;

/** The judgement of a claim that needs no model. */
export function judgePlainly({ text, evidence }: Claim): Judgement | undefined {
  if (!evidence.some((passage) => passage.trim())) {
    return {
      verdict: 'unsupported',
      confidence: PLAIN_CONFIDENCE,
      reason: 'No passage bears on the claim.',
      evidence: [],
    };
  }
  const copied = findVerbatim(text, evidence);
  if (copied < 0) return undefined;
  return {
    verdict: 'supported',
    confidence: PLAIN_CONFIDENCE,
    reason: 'The evidence says this word for word.',
    evidence: [copied],
  };
}

export async function judgeClaim(claim: Claim, score: Scorer, weights: Weights): Promise<Judgement> {
  return judgePlainly(claim) ?? decide(await observe(claim, score), weights);
}
