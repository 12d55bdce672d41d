import { z } from 'zod';
import { assembleAudit } from '../../audit/assemble.ts';
import { auditSchema, type Audit } from '../../audit/audit.ts';
import { notesOn } from '../../audit/notes.ts';
import { engineInfoSchema } from '../../engines/engine.ts';
import { usageSchema } from '../../engines/usage.ts';
import { renderAuditPage } from '../../render/html/audit-page.ts';
import type { Context, Step } from '../flow.ts';
import { slot } from '../scratch.ts';
import { runUsage } from '../step-usage.ts';
import { judgeClaims, judgeCoverage, judgePairs } from './judge.ts';
import type { AuditOptions } from './options.ts';
import { auditBrief, auditSources, subject } from './subject.ts';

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
  .extend({ contradictions: z.int(), run: auditRunSchema });
export type AuditResult = z.infer<typeof auditResultSchema>;

export const auditResult = slot('publish-audit/result', auditResultSchema);

export const publishAudit: Step<AuditOptions> = {
  kind: 'single',
  name: 'publish-audit',
  label: 'Writing the audit',
  async run(context) {
    const audit = await gather(context);
    const { schemaVersion, protocol, metrics, counts, notes } = audit;
    const { name, models, prompts } = audit.engine;
    const run = { schemaVersion, protocol, engine: name, models, prompts, ...(await runUsage(context)) };
    await context.output.put('audit.json', `${JSON.stringify(audit, null, 2)}\n`);
    await context.output.put('audit.html', renderAuditPage(audit));
    await context.output.put('run.json', `${JSON.stringify(run, null, 2)}\n`);
    const contradictions = audit.contradictions.filter(({ verdict }) => verdict === 'contradicts').length;
    await auditResult.write(context, { metrics, counts, notes, contradictions, run });
  },
};

async function gather(context: Context<AuditOptions>): Promise<Audit> {
  const { engine, options } = context;
  const { recall, ...audited } = await subject.read(context);
  const judged = (await judgeClaims.results(context)).flat().sort((a, b) => a.index - b.index);
  const findings = {
    ...audited,
    protocol: options.protocol,
    engine: engine.info,
    judgeAccuracy: engine.judgeAccuracy,
    task: (await auditBrief.read(context)).task || null,
    claims: judged.map(({ claim }) => claim),
    facts: (await judgeCoverage.results(context)).flat(),
    contradictions: (await judgePairs.results(context)).flat(),
    sources: await auditSources.read(context),
  };
  return assembleAudit({ notes: notesOn(findings, recall), ...findings });
}
