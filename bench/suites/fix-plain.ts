import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fix } from '../../shared/api/fix.ts';
import { isFaulted } from '../../shared/audit/review.ts';
import { sourceOf } from '../../shared/document/read/spans.ts';
import { type Case, hostReports } from '../data.ts';
import { keepJson } from '../experiments/figures.ts';
import { fixLabelledFigures } from '../fix/labelled-figures.ts';
import { fixOn, isMended } from '../fix/outcomes.ts';
import { plantInReport, soundSentences } from '../fix/plant.ts';
import { type BenchOptions, figure, type Target } from '../target.ts';

const KINDS = ['figure', 'citation'] as const;
const OUTCOMES = ['mended', 'changed otherwise', 'flagged as a fault', 'flagged as unconfirmed', 'missed'] as const;

interface Trial {
  fault: (typeof KINDS)[number];
  outcome: (typeof OUTCOMES)[number];
}

/** `fix` with no model, on the two kinds of fault that it can mend. Each is planted in every sentence that can take it. */
export async function run(options: BenchOptions): Promise<Target[]> {
  const trials: Trial[] = [];
  for (const one of hostReports(options)) trials.push(...(await trialsOn(one, join(options.work, one.name))));
  const onReports = KINDS.flatMap((kind) => {
    const planted = trials.filter(({ fault }) => fault === kind);
    return OUTCOMES.map((name) =>
      figure(
        `fix with no model: ${kind}, ${name}, of ${planted.length}`,
        planted.filter(({ outcome }) => outcome === name).length,
      ),
    );
  });
  return [...onReports, ...(options.data ? await onLabelledRows(options.data, options.work) : [])];
}

async function onLabelledRows(data: string, work: string): Promise<Target[]> {
  const trials = await fixLabelledFigures(data);
  await keepJson(join(work, 'labelled.json'), trials);
  return Object.entries({
    mended: trials.filter(({ fixed, original }) => fixed === original),
    'changed otherwise': trials.filter(({ fixed, original, planted }) => fixed !== original && fixed !== planted),
    'changed when sound': trials.filter(({ soundFixed, original }) => soundFixed !== original),
  }).map(([name, some]) => figure(`fix with no model: held-out claims, ${name}, of ${trials.length}`, some.length));
}

async function trialsOn({ report, bundle: sources }: Case & { report: string }, work: string): Promise<Trial[]> {
  const given = await readFile(report, 'utf8');
  const { audit } = await fix({ markdown: given }, { sources, out: join(work, 'own') });
  const sound = soundSentences(audit, ({ fault }) => !fault || fault === 'doubtful');
  const trials = [];
  for (const fault of KINDS) {
    const { markdown, faults } = plantInReport(given, audit, { sound, share: 1, kinds: [fault], round: '' });
    if (faults.length === 0) continue;
    // With the first run's cache, only what differs is judged again.
    await cp(join(work, 'own'), join(work, fault), { recursive: true });
    const fixed = await fix({ markdown }, { sources, out: join(work, fault) });
    for (const planted of faults) {
      const made = fixOn(planted, fixed.fixes);
      const claim = fixed.audit.claims.find(({ end }) => end > planted.start)!;
      const holds = [isMended(planted, fixed), made && made.action !== 'flag', made && isFaulted(claim), made, true];
      const outcome = OUTCOMES[holds.findIndex(Boolean)]!;
      trials.push({ fault, outcome, original: planted.original, planted: sourceOf(planted, markdown), made, claim });
    }
  }
  await keepJson(join(work, 'planted.json'), trials);
  return trials;
}
