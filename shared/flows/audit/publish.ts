import { z } from 'zod';
import { assembleAudit } from '../../audit/assemble.ts';
import { type Audit, auditSchema } from '../../audit/audit.ts';
import { withoutHastyFaults } from '../../audit/unconfirmed.ts';
import { notesOn } from '../../audit/notes.ts';
import { engineInfoSchema } from '../../engines/engine.ts';
import { usageSchema } from '../../engines/usage.ts';
import { renderAuditPage } from '../../render/html/audit-page.ts';
import { KEPT_PAGES, writeKeptPages } from '../../sources/web/kept-pages.ts';
import { getText } from '../../stores/json.ts';
import type { Context, Step } from '../flow.ts';
import { slot } from '../scratch.ts';
import { runNotices, runUsage } from '../step-usage.ts';
import { judgeCoverage, judgePairs, sample } from './judge.ts';
import { judgedCases, judgedClaims } from './look-again.ts';
import type { AuditFlowOptions } from './options.ts';
import { auditBrief, auditSources, readableSources, subject } from './subject.ts';

/** What `run.json` holds. */
const auditRunSchema = usageSchema.extend({
  schemaVersion: auditSchema.shape.schemaVersion,
  protocol: auditSchema.shape.protocol,
  engine: engineInfoSchema.shape.name,
  models: engineInfoSchema.shape.models,
  prompts: engineInfoSchema.shape.prompts,
  steps: z.record(z.string(), usageSchema),
});

const auditResultSchema = auditSchema
  .pick({ metrics: true, counts: true, notes: true })
  .extend({ contradictions: z.int(), files: z.array(z.string()), run: auditRunSchema });
export type AuditResult = z.infer<typeof auditResultSchema>;

export const auditResult = slot('publish-audit/result', auditResultSchema);

export const publishAudit: Step<AuditFlowOptions> = {
  kind: 'single',
  name: 'publish-audit',
  label: 'Writing the audit',
  async run(context) {
    const audit = await gatherAudit(context);
    const { schemaVersion, protocol, metrics, counts, notes } = audit;
    const { name, models, prompts } = audit.engine;
    const run = { schemaVersion, protocol, engine: name, models, prompts, ...(await runUsage(context)) };
    const files = {
      'audit.json': `${JSON.stringify(audit, null, 2)}\n`,
      'audit.html': renderAuditPage(audit),
      'run.json': `${JSON.stringify(run, null, 2)}\n`,
      ...(await sampleFile(context)),
      ...(await pagesFile(context)),
    };
    for (const [name, content] of Object.entries(files)) await context.output.put(name, content);
    const contradictions = audit.contradictions.filter(({ verdict }) => verdict === 'contradicts').length;
    await auditResult.write(context, { metrics, counts, notes, contradictions, files: Object.keys(files), run });
  },
};

async function pagesFile(context: Context): Promise<Record<string, string>> {
  const pages = (await auditSources.read(context)).filter(({ fetch }) => fetch);
  return pages.length > 0 ? { [KEPT_PAGES]: writeKeptPages(pages) } : {};
}

/** A sample that is already there may hold someone's labels, so a new one goes beside it. */
async function sampleFile(context: Context): Promise<Record<string, string>> {
  const content = await sample.read(context);
  for (let number = 1; content; number++) {
    const name = number === 1 ? 'sample.jsonl' : `sample-${number}.jsonl`;
    if (((await getText(context.output, name)) ?? content) === content) return { [name]: content };
  }
  return {};
}

async function gatherAudit(context: Context<AuditFlowOptions>): Promise<Audit> {
  const { engine, options } = context;
  const { recall, ...audited } = await subject.read(context);
  const [claims, sources] = [await judgedClaims(context), await auditSources.read(context)];
  const { task } = await auditBrief.read(context);
  const findings = {
    ...audited,
    protocol: options.protocol,
    engine: engine.info,
    judgeAccuracy: engine.judge.accuracy,
    task: task || null,
    claims: engine.judge.lookAgain
      ? claims
      : withoutHastyFaults(claims, await judgedCases(context), await readableSources(context), task),
    facts: (await judgeCoverage.results(context)).flat(),
    contradictions: (await judgePairs.results(context)).flat(),
    sources,
  };
  return assembleAudit({ notes: [...notesOn(findings, recall), ...(await runNotices(context))], ...findings });
}
