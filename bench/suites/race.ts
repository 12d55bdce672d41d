import { join } from 'node:path';
import { groupBy, mean } from '../../shared/text/collections.ts';
import { readMaterial } from '../baselines/material.ts';
import type { Case } from '../data.ts';
import { keepJson } from '../experiments/figures.ts';
import { DIMENSIONS, rubricFor, type Rubric } from '../experiments/race-criteria.ts';
import { markAgainst, raceScore, type Mark } from '../experiments/race-score.ts';
import { wordsOf } from '../experiments/report-body.ts';
import { modelFor, settingsFor, type Server } from '../experiments/servers.ts';
import { experimentCases, writeCase, type Writer } from '../experiments/write-cases.ts';
import { atLeast, figure, type BenchOptions, type Target } from '../target.ts';

interface Contest {
  writer: Writer;
  rubric: Rubric;
  marks: Mark[];
  lengthRatio: number;
}

/** Each writer against the single-pass report, averaged over the cases. All of it is quality, so it needs a model. */
export async function run(options: BenchOptions): Promise<Target[]> {
  const { model } = options;
  if (!model) return [];
  const contests = await Promise.all(experimentCases(options).map((one) => contestsOn(one, model, options)));
  return [...groupBy(contests.flat(), ({ writer }) => writer)].flatMap(([writer, own]) => [
    ...(['overall', ...DIMENSIONS] as const).map((of) => {
      const name = `race, ${writer}: ${of.replace('_', ' ')}`;
      const score = mean(own.map(({ marks, rubric }) => raceScore(marks, rubric, of)));
      const isTarget = writer === 'factline' && (of === 'overall' || of === 'readability');
      return isTarget ? atLeast(name, score, 50) : figure(name, score);
    }),
    figure(`race, ${writer}: words over the reference's`, mean(own.map(({ lengthRatio }) => lengthRatio))),
  ]);
}

async function contestsOn(one: Case, server: Server, options: BenchOptions): Promise<Contest[]> {
  const material = await readMaterial(one.bundle);
  const judge = modelFor(settingsFor(options.judge ?? server));
  const work = join(options.work, one.name);
  const [written, rubric] = await Promise.all([
    writeCase(one, material, server, work),
    rubricFor(judge, material.task, options.data),
  ]);
  const reference = written.find(({ writer }) => writer === 'single-pass')!.markdown;
  const rivals = written.filter(({ writer }) => writer !== 'single-pass');
  return Promise.all(
    rivals.map(async ({ writer, markdown: report }) => {
      const marks = await markAgainst(judge, material.task, rubric, { report, reference });
      await keepJson(join(work, `${writer}.race.json`), { overall: raceScore(marks, rubric, 'overall'), marks });
      return { writer, rubric, marks, lengthRatio: wordsOf(report) / wordsOf(reference) };
    }),
  );
}
