import { z } from 'zod';
import { protocolNameSchema } from '../../audit/audit.ts';

export const auditOptionsSchema = z.object({
  /** By default the `report.*` at the bundle's top. `path` is where it lies in the bundle, if it does. */
  report: z.object({ name: z.string(), markdown: z.string(), path: z.string().optional() }).optional(),
  /** Overrides the bundle's task. */
  task: z.string().trim().min(1).optional(),
  protocol: protocolNameSchema.default('default'),
  /** False skips recall, and under the default protocol the extraction of source facts with it. Null does too, for a run that has no use for it and need not say so. */
  recall: z.boolean().nullable().default(true),
  /** Labels each fact's relevance again, apart from extraction. */
  refine: z.boolean().optional(),
  /** How many claims to put in `sample.jsonl`, for people to label. */
  sample: z.int().min(1).optional(),
  /** Fetches the pages that the report or a log only links to. By default it does if the report is all that there is. */
  fetch: z.boolean().optional(),
  /** Refuses a bundle in which any source fails. */
  strict: z.boolean().optional(),
});
export type AuditFlowOptions = z.infer<typeof auditOptionsSchema>;
