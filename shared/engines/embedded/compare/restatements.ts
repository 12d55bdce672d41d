import { unique } from '../../../text/collections.ts';
import { figuresIn } from '../../../text/figures.ts';
import { isNegated } from '../../../text/words.ts';
import type { FactView } from '../../fact-view.ts';
import { placeOf } from '../passages.ts';
import { nameOthers } from './contrast.ts';
import type { Likeness } from './likeness.ts';

/** One figure recurs by chance, as "30 days" does in a contract, so the words must then be closer. */
const LEAST_LIKENESS = { oneFigure: 0.6, several: 0.35 };

/**
 * Tells whether a fact only gives again the figures of those that are shown, as a slide does of the report that it
 * sums up. The two are not merged, since either may say more in words.
 */
export function restatementTest(
  facts: FactView[],
  likeness: Likeness,
  differInSubject: (a: FactView, b: FactView) => Promise<boolean>,
): (fact: number, shown: number[]) => Promise<boolean> {
  const figuresOf = (at: number): string[] => figuresIn(facts[at]!.text).map(({ key }) => key);
  return async (at, shown) => {
    const [fact, figures] = [facts[at]!, unique(figuresOf(at))];
    if (fact.row || !figuresIn(fact.text).some(({ kind, unit }) => kind === 'number' && unit)) return false;
    const least = LEAST_LIKENESS[figures.length > 1 ? 'several' : 'oneFigure'];
    const given = new Set<string>();
    for (const other of shown.filter((one) => likeness.between(at, one) > least)) {
      const theirs = facts[other]!;
      const isOtherCase = nameOthers(fact.text, theirs.text) || isNegated(fact.text) !== isNegated(theirs.text);
      const isSibling =
        figures.length === 1 && theirs.source.id === fact.source.id && placeOf(theirs) === placeOf(fact);
      if (isOtherCase || isSibling || (await differInSubject(fact, theirs))) continue;
      for (const key of figuresOf(other)) given.add(key);
    }
    return figures.length > 0 && figures.every((key) => given.has(key));
  };
}
