import { groupBy } from '../text/collections.ts';
import type { Fact, Mention } from './fact.ts';
import { absorb, type Pooled } from './pool.ts';

/**
 * Merges facts with the same words, and drops those that have no quote left. Words that left one source and turned up
 * in another keep their id. The pool has the oldest ids first.
 */
export function mergeIdentical(pool: Pooled[], previous: Map<string, Fact>): Pooled[] {
  const keyOf = (fact: Pooled): string => identity(fact.mentions[0] ?? previous.get(fact.id!)!.mentions[0]!);
  const oldestFirst = [...pool.filter(({ id }) => id), ...pool.filter(({ id }) => !id)];
  return [...groupBy(oldestFirst, keyOf).values()].flatMap(([kept, ...others]) => {
    for (const other of others) absorb(kept!, other);
    return kept!.mentions.length > 0 ? kept! : [];
  });
}

/** "Price: $5" says different things under different headings. A restatement has taken its setting in. */
function identity({ text, wording, setting = [] }: Mention): string {
  return [...(wording ? [] : setting), text.replace(/[.。]$/, '')].join('\n').toLowerCase();
}
