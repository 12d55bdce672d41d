import { checkQuantities, type QuantityCheck } from '../../../text/quantities/index.ts';
import { keywords } from '../../../text/words.ts';
import type { Claim } from '../../audit-tasks.ts';
import type { Entailment, Scorer } from './entailment.ts';
import { choosePremise, premiseText, sentencesOf, type Sentence } from './premise.ts';

/** All that the judge sees of a claim, before any of it is weighed. */
export interface Observation {
  claim: Claim;
  words: Set<string>;
  sentences: Sentence[];
  /** The sentences that the model read, the most telling first. */
  premise: Sentence[];
  entailment: Entailment;
  quantities: QuantityCheck[];
}

export async function observe(claim: Claim, score: Scorer): Promise<Observation> {
  const words = new Set(keywords(claim.text));
  const sentences = sentencesOf(claim.evidence);
  const premise = choosePremise(words, sentences);
  const entailment = await score(premiseText(premise, sentences), claim.text);
  return { claim, words, sentences, premise, entailment, quantities: checkQuantities(claim.text, claim.evidence) };
}
