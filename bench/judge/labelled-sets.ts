import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseLabels, type LabelledRow, type LabelSet } from '../../shared/audit/calibration/labels.ts';
import { sha256 } from '../../shared/text/hash.ts';

/** Its claims need arithmetic over tables. It counts towards the judge's confidence, but not towards its accuracy. */
export const TABLE_SET = 'scitab';
export const PROSE_SETS = ['wice', 'factcheck', 'ragtruth', 'citecheck', 'vitaminc'];

/** Two rows in five. The hash is of the claim, so that rows which share a claim stay on one side. */
function isHeldOut({ claim }: LabelledRow): boolean {
  return Number.parseInt(sha256(claim).slice(0, 8), 16) % 5 < 2;
}

/** One side of each labelled set that the data folder holds. */
export function labelledSets(data: string, side: 'fit' | 'held-out'): LabelSet[] {
  return [...PROSE_SETS, TABLE_SET].flatMap((name) => {
    const path = join(data, 'labels', `${name}.jsonl`);
    if (!existsSync(path)) return [];
    const set = parseLabels(name, readFileSync(path, 'utf8'));
    return { ...set, rows: set.rows.filter((row) => isHeldOut(row) === (side === 'held-out')) };
  });
}
