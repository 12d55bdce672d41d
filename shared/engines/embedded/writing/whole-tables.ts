import { best, groupBy } from '../../../text/collections.ts';
import type { Placement } from '../../writing-tasks.ts';
import type { Entry } from './evidence.ts';
import { mean } from './ranking.ts';

const MAX_ROWS = 20;
const LEAST_SHARE = 0.4;
/** A row that scores this far above its table answers a question of its own. */
const OUTSTANDING = 1.4;
/** A weaker row is not worth a table of its own. */
const LONE_ROW_SALIENCE = 5;

/** Most of a small table would pass for all of it, so it is shown whole, and in one section. */
export function withWholeTables(placements: Placement[], tables: Entry[][]): Placement[] {
  const result = [...placements];
  for (const rows of tables.filter(({ length }) => length <= MAX_ROWS)) {
    const shown = rows.map(({ index }) => placements[index]!).filter(({ grade }) => grade === 'direct');
    if (shown.length === 1 && rows.length > 1 && shown[0]!.salience < LONE_ROW_SALIENCE) {
      for (const { index, candidate } of rows) if (!candidate.settled) result[index] = demoted(placements[index]!);
    }
    if (shown.length < Math.max(2, rows.length * LEAST_SHARE)) continue;
    const [topic] = best(
      groupBy(shown, (placement) => placement.topic),
      ([, group]) => group.length,
    )!;
    const usual = mean(shown.map(({ salience }) => salience));
    for (const { index, candidate } of rows) {
      const { salience } = placements[index]!;
      if (!candidate.settled && salience < usual * OUTSTANDING) result[index] = { grade: 'direct', salience, topic };
    }
  }
  return result;
}

function demoted(placement: Placement): Placement {
  return placement.grade === 'off_topic' ? placement : { ...placement, grade: 'contextual' };
}
