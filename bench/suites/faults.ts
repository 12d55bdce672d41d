import { join } from 'node:path';
import { EXAMPLE } from '../data.ts';
import { writeThrough } from '../faults/failing-server.ts';
import { interruptJobs, type Trial } from '../faults/interruptions.ts';
import { atMost, figure, type BenchOptions, type Target } from '../target.ts';

const SEEDS = 20;
const POINTS = 100;
/** An answer this young may still be on its way from the server to the disk. */
const IN_TRANSIT_MS = 250;

async function serverFaults(work: string): Promise<Target[]> {
  const expected = await writeThrough(undefined, EXAMPLE, join(work, 'fault-free'));
  let [differing, stopped] = [0, 0];
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { report, stops } = await writeThrough({ seed, rate: 0.3 }, EXAMPLE, join(work, `seed-${seed}`));
    if (report !== expected.report) differing++;
    if (stops > 0) stopped++;
  }
  return [
    atMost(`faults on 30% of calls: reports of ${SEEDS} that differ from the fault-free one`, differing, 0),
    figure(`faults on 30% of calls: runs of ${SEEDS} that stopped and were resumed`, stopped),
  ];
}

function interruptions(trials: Trial[]): Target[] {
  const count = (holds: (trial: Trial) => boolean): number => trials.filter(holds).length;
  const ages = trials.flatMap(({ repeatedAgesMs }) => repeatedAgesMs);
  const stored = ages.filter((age) => age > IN_TRANSIT_MS).length;
  return [
    figure(
      `interruptions: signals of ${POINTS} that met a running command`,
      count((trial) => trial.interrupted),
    ),
    atMost(
      'interruptions: damaged editions',
      count((trial) => !trial.editionsWhole),
      0,
    ),
    atMost(
      'interruptions: reruns that failed or differed',
      count((trial) => !trial.resumedToSameResult),
      0,
    ),
    atMost(`interruptions: calls repeated although answered over ${IN_TRANSIT_MS} ms before`, stored, 0),
    figure('interruptions: calls repeated because their answer was in transit', ages.length - stored),
  ];
}

export async function run({ work }: BenchOptions): Promise<Target[]> {
  return [...(await serverFaults(work)), ...interruptions(await interruptJobs(EXAMPLE, work, POINTS))];
}
