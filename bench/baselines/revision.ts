import type { Source } from '../../shared/sources/source.ts';
import { byId } from '../../shared/text/collections.ts';
import type { MarkedReport } from './marked-report.ts';
import type { Material } from './material.ts';

/** What every updater is given: one first report, and its sources before and after they changed. */
export interface Revision {
  markdown: string;
  marked: MarkedReport;
  before: Material;
  after: Material;
}

export function changedSources({ before, after }: Revision): { was: Source; now: Source }[] {
  const old = byId(before.sources);
  return after.sources.flatMap((now) => {
    const was = old.get(now.id);
    return was && was.text !== now.text ? { was, now } : [];
  });
}
