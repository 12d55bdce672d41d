import { z } from 'zod';
import { auditSchema } from '../../audit/audit.ts';
import { readMarkdown } from '../../document/read/index.ts';
import { planDependents } from '../../fix/dependents.ts';
import { type FixJob, fixJobSchema, type Repair, repairSchema } from '../../fix/job.ts';
import { type Audited, planJobs } from '../../fix/plan-jobs.ts';
import { repairJob } from '../../fix/repair.ts';
import { searchFurther } from '../../fix/search-further.ts';
import { getJson } from '../../stores/json.ts';
import { judgedCases } from '../audit/look-again.ts';
import { readableSources, subject } from '../audit/subject.ts';
import type { Context, Step } from '../flow.ts';
import { type FanOut, fanOut, slot } from '../scratch.ts';

const reportLines = slot('plan-fixes/sections', z.array(fixJobSchema));
const plannedFlags = slot('plan-fixes/flags', z.array(repairSchema));
const dependentFlags = slot('find-dependents/flags', z.array(repairSchema));

/** The audit's own copy of the report has lost its addresses' passwords, so the text is the one that was given. */
export async function readAudited(context: Context): Promise<Audited> {
  const { claims, references, contradictions } = await getJson(context.output, 'audit.json', auditSchema);
  const { markdown } = (await subject.read(context)).report;
  return { markdown, tree: readMarkdown(markdown), claims, references, contradictions };
}

export const planFixes: Step = {
  kind: 'single',
  name: 'plan-fixes',
  label: 'Looking again at the faults',
  async run(context) {
    const { sections, jobs, flags } = planJobs(await readAudited(context), await judgedCases(context));
    await reportLines.write(context, sections);
    await plannedFlags.write(context, flags);
    await repairClaims.assign(context, await searchFurther(context.engine, jobs, await readableSources(context)));
  },
};

export const repairClaims = repairStep('repair-claims', 'Repairing claims');

export const findDependents: Step = {
  kind: 'single',
  name: 'find-dependents',
  label: 'Finding what leaned on the changes',
  async run(context) {
    const { composer } = context.engine;
    const { jobs, flags } = composer
      ? await planDependents(
          composer,
          await reportLines.read(context),
          await repairClaims.inputs(context),
          await firstRepairs(context),
        )
      : { jobs: [], flags: [] };
    await dependentFlags.write(context, flags);
    await repairDependents.assign(context, jobs);
  },
};

export const repairDependents = repairStep('repair-dependents', 'Repairing what leaned on them');

export async function allRepairs(context: Context): Promise<Repair[]> {
  const dependents = [...(await repairDependents.results(context)).flat(), ...(await dependentFlags.read(context))];
  return [...(await firstRepairs(context)), ...dependents];
}

async function firstRepairs(context: Context): Promise<Repair[]> {
  return [...(await repairClaims.results(context)).flat(), ...(await plannedFlags.read(context))];
}

function repairStep(name: string, label: string): FanOut<FixJob, Repair[], unknown> {
  return fanOut({
    name,
    label,
    input: fixJobSchema,
    output: z.array(repairSchema),
    work: (job, { engine }) => repairJob(job, engine),
  });
}
