import { join } from 'node:path';
import type { Metrics } from '../../shared/audit/audit.ts';
import type { MemoryBundle } from '../../shared/index.ts';
import type { Traffic } from './counting-proxy.ts';
import { keepJson } from './figures.ts';
import { writeFirst, type FirstReport } from './first-report.ts';
import { paperAuditor } from './paper-audit.ts';
import { outcomesIn, perturbations, type Outcome, type Perturbation } from './perturb.ts';
import { settingsFor, type Server } from './servers.ts';
import { updateAll, updateOurs, type Updater } from './update-all.ts';

export interface Subject {
  name: string;
  bundle: MemoryBundle;
  /** How many sources to change, in each study. A report with fewer fair numbers has them all changed. */
  budgets: number[];
}

/** One updater's result in one study. */
export interface Trial {
  subject: string;
  budget: number;
  updater: Updater;
  outcomes: Outcome[];
  traffic: Traffic;
  /** The paper's audit of the first report and of the updated one, each against its own sources. */
  drift?: { before: Metrics; after: Metrics };
}

interface Study {
  budget: number;
  changes: Perturbation[];
  texts: Map<string, string>;
  folder: string;
}

function studiesOf(first: FirstReport, { name, budgets }: Subject, work: string): Study[] {
  const fair = perturbations(first, first.material);
  if (fair.length === 0) console.error(`The report on ${name} has no number that can fairly be changed.`);
  return (fair.length === 0 ? [] : budgets).map((budget) => {
    const changes = fair.slice(0, budget);
    const texts = new Map(changes.map(({ source, text }) => [source, text]));
    return { budget, changes, texts, folder: join(work, name, `${budget}-changed`) };
  });
}

async function labelled({ changes, folder }: Study, updater: Updater, markdown: string): Promise<Outcome[]> {
  const outcomes = outcomesIn(markdown, changes);
  const listed = changes.map(({ source, was, now }, at) => ({
    source,
    was: was.text,
    now: now.text,
    is: outcomes[at],
  }));
  await keepJson(join(folder, `${updater}.outcomes.json`), listed);
  return outcomes;
}

/** All four updaters. With a `judge`, each report is audited too. */
export async function studyUpdaters(subject: Subject, server: Server, work: string, judge?: Server): Promise<Trial[]> {
  const first = await writeFirst(subject.bundle, settingsFor(server), join(work, subject.name, 'first'));
  const before = judge && (await (await paperAuditor(first.material, judge))(first.markdown)).metrics;

  const trials = studiesOf(first, subject, work).map(async (study) => {
    const { after, updates } = await updateAll(first, study.texts, server, study.folder);
    const audit = judge && (await paperAuditor(after, judge));
    return Promise.all(
      updates.map(async ({ updater, markdown, traffic }) => ({
        subject: subject.name,
        budget: study.budget,
        updater,
        traffic,
        outcomes: await labelled(study, updater, markdown),
        drift: before && audit && { before, after: (await audit(markdown)).metrics },
      })),
    );
  });
  return (await Promise.all(trials)).flat();
}

/** Factline alone, with no model. */
export async function studyEmbedded(subject: Subject, work: string): Promise<Pick<Trial, 'budget' | 'outcomes'>[]> {
  const first = await writeFirst(subject.bundle, {}, join(work, subject.name, 'first'));
  return Promise.all(
    studiesOf(first, subject, work).map(async (study) => {
      const markdown = await updateOurs(first, study.texts, {}, join(study.folder, 'factline'));
      return { budget: study.budget, outcomes: await labelled(study, 'factline', markdown) };
    }),
  );
}
