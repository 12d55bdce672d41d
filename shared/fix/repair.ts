import { betterSource } from '../audit/better-source.ts';
import { quoteFor } from '../audit/passages.ts';
import { asClaim } from '../audit/protocols/default-claims.ts';
import { checkClaims } from '../check/check-claims.ts';
import type { Engine } from '../engines/engine.ts';
import type { Judge } from '../engines/judge.ts';
import { groupBy } from '../text/collections.ts';
import type { FixJob, JobLine, Repair } from './job.ts';
import { mendFigure } from './mend-figure.ts';
import { flagOn, mendWords } from './mend-words.ts';
import { problemOf } from './plan-jobs.ts';

export async function repairJob(job: FixJob, engine: Engine): Promise<Repair[]> {
  const { judge, composer } = engine;
  const needing = (what: JobLine['needs']): JobLine[] => job.lines.filter(({ needs }) => needs === what);
  const repairs = await Promise.all([
    recite(needing('citation'), engine),
    composer ? mendWords(job, composer, judge) : Promise.all(needing('words').map((line) => mendFigure(line, judge))),
  ]);
  return repairs.flat();
}

/** A citation stays if a second look at its source finds the claim there after all. */
async function recite(lines: JobLine[], { judge, composer }: Engine): Promise<Repair[]> {
  const doubted = lines.filter(({ claim, further }) => claim!.misattributed && further.length > 0);
  const looks = await checkClaims(
    judge,
    doubted.map(({ claim, further }) => asClaim({ claim: claim!, passages: further })),
  );
  const wrong = lines.filter((line) => looks[doubted.indexOf(line)]?.verdict !== 'supported');
  return Promise.all(
    wrong.map(async (line): Promise<Repair> => {
      const { start, claim } = line;
      const evidence = composer ? claim!.evidence : await soleSupport(line, judge);
      return evidence
        ? { start, action: 'recite', reason: problemOf(claim!), evidence }
        : flagOn(line, problemOf(claim!));
    }),
  );
}

/** A judge that goes by words names every source that adds one. So a new citation must give the claim by itself. */
async function soleSupport(line: JobLine, judge: Judge): Promise<Repair['evidence'] | undefined> {
  const { claim, grounds, seen, citedSources } = line;
  const better = betterSource(claim!.text, [...grounds, ...seen], citedSources);
  const bySource = better ? [better] : [...groupBy(grounds, ({ source }) => source).values()];
  if (grounds.every(({ source }) => source === bySource[0]![0]!.source)) return claim!.evidence;
  for (const passages of bySource) {
    const [judgement] = await checkClaims(judge, [asClaim({ claim: claim!, passages })]);
    const named = judgement!.evidence.map((at) => passages[at]!);
    if (judgement!.verdict === 'supported') return named.map((passage) => quoteFor(claim!.text, passage));
  }
  return undefined;
}
