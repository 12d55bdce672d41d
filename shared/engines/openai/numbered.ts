import { groupBy } from '../../text/collections.ts';

/** The answer to each of `count` items numbered from 1; undefined where there is none, or more than one. */
export function byNumber<Answer extends { n: number }>(answers: Answer[], count: number): (Answer | undefined)[] {
  const groups = groupBy(answers, ({ n }) => n);
  return Array.from({ length: count }, (_, index) => groups.get(index + 1)).map((group) =>
    group?.length === 1 ? group[0] : undefined,
  );
}
