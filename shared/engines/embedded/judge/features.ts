import { containment } from '../../../text/similarity.ts';
import type { Observation } from './observe.ts';

export type Features = Record<string, number>;

/** The numbers that the fitted weights join. */
export function featuresOf({ words, sentences, entailment, quantities }: Observation): Features {
  const { entails, neutral, contradicts } = entailment;
  const evidenceWords = new Set(sentences.flatMap((sentence) => [...sentence.words]));
  const has = (status: string): number => Number(quantities.some((check) => check.status === status));
  return {
    bias: 1,
    entailment: entails - Math.log(Math.exp(neutral) + Math.exp(contradicts)),
    contradiction: Math.exp(contradicts) / (Math.exp(entails) + Math.exp(neutral) + Math.exp(contradicts)),
    overlap: containment(words, evidenceWords),
    missingWords: Math.log1p([...words].filter((word) => !evidenceWords.has(word)).length),
    absentQuantity: has('absent'),
    differentQuantity: has('different'),
    impliedQuantity: has('implied'),
  };
}

/** The chance that logistic weights give to these features. */
export function chance(weights: Features, features: Features): number {
  const logit = Object.entries(weights).reduce((total, [name, weight]) => total + weight * features[name]!, 0);
  return 1 / (1 + Math.exp(-logit));
}
