import { z } from 'zod';
import { judgedClaimSchema, pointerSchema } from '../audit/audit.ts';
import { passageSchema } from '../audit/passages.ts';
import { fixActionSchema } from './fix.ts';

/** A sentence, item, row or heading of the report. */
const jobLineSchema = z.object({
  start: z.int(),
  wording: z.string(),
  /** A row's columns, and the line that gives them. */
  columns: z.array(z.string()).optional(),
  /** What it needs: a new citation, new words, or nothing unless a neighbour's change breaks it. */
  needs: z.enum(['citation', 'words']).optional(),
  /** It passed the audit, and needs words only because it leaned on the lines that start at these offsets. */
  follows: z.array(z.int()).optional(),
  claim: judgedClaimSchema.optional(),
  citedSources: z.array(z.string()),
  /** Those that the audit's verdict rests on, the others that it saw, and those of a further search. */
  grounds: z.array(passageSchema),
  seen: z.array(passageSchema),
  further: z.array(passageSchema),
});
export type JobLine = z.infer<typeof jobLineSchema>;

/** A few faults of one section, among their neighbours. */
export const fixJobSchema = z.object({ place: z.string(), lines: z.array(jobLineSchema) });
export type FixJob = z.infer<typeof fixJobSchema>;

/** What is to become of the line that starts at an offset. All but a flag have passed their checks. */
export const repairSchema = z.object({
  start: z.int(),
  action: fixActionSchema,
  wording: z.string().optional(),
  reason: z.string(),
  /** What the line now rests on, or for a removal or a flag what tells against it. */
  evidence: z.array(pointerSchema),
  /** It is needed only if one of the lines that start at these offsets changes. */
  follows: z.array(z.int()).optional(),
});
export type Repair = z.infer<typeof repairSchema>;

/** What may be mended, and what can only be flagged. */
export interface FixPlan {
  jobs: FixJob[];
  flags: Repair[];
}
