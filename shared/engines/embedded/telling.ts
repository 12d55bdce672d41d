import { endsInStop } from '../../text/line-breaks.ts';
import { linesIn } from '../../text/setting.ts';
import { countWords } from '../../text/words.ts';
import type { FactView } from '../fact-view.ts';
import { TELLING_WEIGHTS } from './fitted-telling.ts';
import { logistic } from './judge/features.ts';
import type { TextModels } from './models/index.ts';

/** A line's form, and then its meaning. */
export function tellingFeatures({ text, setting }: Pick<FactView, 'text' | 'setting'>, vector: Float32Array): number[] {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const words = countWords(text);
  return [
    1,
    Number(endsInStop(text)),
    Math.log(1 + Math.min(30, words)),
    count(/(?<!\p{L})\p{Lu}/gu) / (words + 2),
    Number(count(/(?<![\p{L}-])\p{Ll}{4}|\p{Lo}|\b(?:is|are|was|has)\b/gu) === 0),
    Number(/\d/.test(text)),
    Number(/^\p{Ll}/u.test(text)),
    count(/[^\p{L}\d\s,.，。、’'%-]/gu) / (words + 5),
    Number(linesIn(setting, 'lead').length > 0),
    ...vector,
  ];
}

/**
 * For each fact, the chance that it tells a reader something, and is no title, advertisement, fragment, small talk or
 * mere pointer to a subject. A row always does. `vectors` are the facts' embeddings.
 */
export function tellingChances(facts: FactView[], vectors: Float32Array[], { rerank }: TextModels): number[] {
  const weights = TELLING_WEIGHTS[rerank ? 'english' : 'multilingual'];
  return facts.map((fact, at) =>
    fact.row ? 1 : logistic(tellingFeatures(fact, vectors[at]!).map((value, of) => value * weights[of]!)),
  );
}
