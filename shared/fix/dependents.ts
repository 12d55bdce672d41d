import { isQuoted } from '../audit/passages.ts';
import type { Composer } from '../engines/composer.ts';
import { groupBy, pack, unique } from '../text/collections.ts';
import type { FixJob, FixPlan, JobLine, Repair } from './job.ts';
import { passagesOf } from './mend-words.ts';
import { FAULTS_A_JOB } from './plan-jobs.ts';
import { withoutRuns } from './wording.ts';

const CHANGES_A_CALL = 60;
const LINES_A_CALL = 150;

interface PlacedLine {
  place: string;
  line: JobLine;
}

/** A line that no longer holds, and the repairs that took its ground away. */
interface Undermined extends PlacedLine {
  causes: Repair[];
  reason: string;
}

/**
 * What is to be done about the lines, anywhere in the report, that leaned on one which `jobs` have changed. An audit
 * passes an opinion whatever it was drawn from, so a conclusion can outlive its premise.
 */
export async function planDependents(
  composer: Composer,
  sections: FixJob[],
  jobs: FixJob[],
  repairs: Repair[],
): Promise<FixPlan> {
  const undermined = await findUndermined(composer, sections, repairs);
  const passages = [
    ...groupBy(
      jobs.flatMap(({ lines }) => lines.flatMap(passagesOf)),
      ({ text }) => text,
    ).values(),
  ];
  const plan: FixPlan = { jobs: [], flags: [] };
  for (const [place, inPlace] of groupBy(undermined, (one) => one.place)) {
    const lines = inPlace.flatMap(({ line, causes, reason }): JobLine[] => {
      const [follows, evidence] = [causes.map(({ start }) => start), causes.flatMap((cause) => cause.evidence)];
      if (!line.claim) {
        plan.flags.push({ start: line.start, action: 'flag', reason, evidence, follows });
        return [];
      }
      const seen = passages.flatMap(([passage]) => (isQuoted(passage!, evidence) ? passage! : []));
      return [
        { ...line, needs: 'words', follows, seen, claim: { ...line.claim, verdict: 'partial', reason, evidence } },
      ];
    });
    plan.jobs.push(...pack(lines, FAULTS_A_JOB).map((own) => ({ place, lines: own })));
  }
  return plan;
}

async function findUndermined(composer: Composer, sections: FixJob[], repairs: Repair[]): Promise<Undermined[]> {
  const all = sections.flatMap(({ place, lines }) => lines.map((line): PlacedLine => ({ place, line })));
  const byStart = groupBy(repairs, ({ start }) => start);
  const changes = all.flatMap(({ place, line }) => {
    const repair = byStart.get(line.start)?.find(isChangeOfSense);
    return repair ? { place, before: withoutRuns(line.wording), after: withoutRuns(repair.wording ?? ''), repair } : [];
  });
  const untouched = all.filter(({ line }) => !byStart.has(line.start));
  const calls = pack(changes, CHANGES_A_CALL).flatMap((some) =>
    pack(untouched, LINES_A_CALL).map((lines) => ({ changes: some, lines })),
  );
  const traced = await composer.traceChanges(
    calls.map((call) => ({
      changes: call.changes,
      lines: call.lines.map(({ place, line }) => ({ place, text: withoutRuns(line.wording) })),
    })),
  );
  const found = calls.flatMap((call, index) =>
    traced[index]!.map(({ line, changes: at, reason }) => ({
      ...call.lines[line]!,
      causes: at.map((one) => call.changes[one]!.repair),
      reason,
    })),
  );
  return [...groupBy(found, ({ line }) => line).values()]
    .map((same) => ({ ...same[0]!, causes: unique(same.flatMap(({ causes }) => causes)) }))
    .filter(({ causes }) => causes.length > 0);
}

function isChangeOfSense({ action, follows }: Repair): boolean {
  return !follows && action !== 'flag' && action !== 'recite';
}
