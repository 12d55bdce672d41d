import { z } from 'zod';
import { auditSchema } from '../../audit/audit.ts';
import { briefSchema } from '../../engines/ranker.ts';
import { type Source, sourceSchema } from '../../sources/source.ts';
import type { Context } from '../flow.ts';
import { slot } from '../scratch.ts';

/** What is being audited, and how. */
export const subject = slot(
  'plan-audit/subject',
  auditSchema.pick({ report: true, references: true, unresolved: true }).extend({
    recall: z.boolean().nullable(),
  }),
);

/** Every input, the report itself marked as skipped. */
export const auditSources = slot('plan-audit/sources', z.array(sourceSchema));

export async function readableSources(context: Context): Promise<Source[]> {
  return (await auditSources.read(context)).filter(({ status }) => status === 'read');
}

/** Its task is empty if the bundle has none. */
export const auditBrief = slot(
  'plan-audit/brief',
  briefSchema.extend({
    refine: z.boolean(),
    /** The report is Factline's, and may state what it worked out from a table. */
    recomputes: z.boolean(),
  }),
);
