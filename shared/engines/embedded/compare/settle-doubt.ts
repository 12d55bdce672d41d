import { differInFiguresOnly } from '../../../text/figures.ts';
import { sum } from '../../../text/collections.ts';
import type { Scorer } from '../judge/entailment.ts';
import { flipsNegation } from '../judge/negation.ts';
import { ownWords, rivalFigures, type Contrast } from './contrast.ts';

const SURE = { entails: 0.7, contradicts: 0.8 };

/** What needs no model: the same words, but for a figure or a negation. */
export function conflictsPlainly(a: string, b: string, contrast: Contrast): boolean {
  if (contrast === 'figure') return differInFiguresOnly(a, b);
  return contrast === 'sense' && flipsNegation(a, b) && ownWords(a, b).length + ownWords(b, a).length === 0;
}

/** Asks the entailment model about two statements of like wording. Undefined unless it is sure. */
export async function settleDoubt(
  a: string,
  b: string,
  contrast: Contrast,
  scorer: Scorer,
): Promise<'same' | 'conflict' | undefined> {
  if (conflictsPlainly(a, b, contrast)) return 'conflict';
  const isSure = async (premise: string, claim: string, of: keyof typeof SURE): Promise<boolean> => {
    const logits = await scorer(premise, claim);
    return Math.exp(logits[of]) / sum([logits.entails, logits.neutral, logits.contradicts].map(Math.exp)) > SURE[of];
  };
  if (contrast === 'figure') {
    // The model takes any two figures for a contradiction, so it is asked whether the rest is the same.
    const levelled = rivalFigures(a, b)
      .sort(([, x], [, y]) => y.start - x.start)
      .reduce((text, [ours, { start, end }]) => text.slice(0, start) + ours.text + text.slice(end), b);
    return (await isSure(a, levelled, 'entails')) || (await isSure(levelled, a, 'entails')) ? 'conflict' : undefined;
  }
  if (contrast !== 'none' && (await isSure(a, b, 'contradicts')))
    return (await isSure(b, a, 'contradicts')) ? 'conflict' : undefined;
  return (await isSure(a, b, 'entails')) ? 'same' : undefined;
}
