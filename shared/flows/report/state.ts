import { z } from 'zod';
import { sectionSchema } from '../../document/tree.ts';
import { factViewSchema } from '../../engines/fact-view.ts';
import { briefSchema } from '../../engines/ranker.ts';
import { carriedSchema } from '../../facts/carry-facts.ts';
import { manifestSchema } from '../../facts/editions.ts';
import { anchoredRunSchema, extractedSchema } from '../../facts/extraction.ts';
import { pendingFactSchema } from '../../facts/pending.ts';
import { causeSchema, reportSchema } from '../../facts/report.ts';
import { unaskedTableSchema } from '../../facts/tables/ask-tables.ts';
import { frameSchema } from '../../writer/outline.ts';
import { wholeReadingSchema } from '../../writer/read-whole.ts';
import { checkCountsSchema } from '../../writer/section-work.ts';
import { slot } from '../scratch.ts';
import { runRecordSchema } from './run-record.ts';

// What the report flow's steps leave for each other, in the order in which they write it.

export const plan = slot(
  'plan',
  z.object({
    ...manifestSchema.pick({ edition: true, runId: true, fingerprint: true, choices: true, editedCopy: true }).shape,
    ...reportSchema.pick({ settings: true, ledger: true, sources: true }).shape,
    frame: frameSchema,
    asOf: z.string(),
    /** Only a person's edits call for this edition. */
    isEditOnly: z.boolean(),
    /** A date that the report relies on has passed. */
    isDue: z.boolean(),
    /** The whole bundle is read and ranked as for a first edition. */
    ranksAnew: z.boolean(),
    /** The hash of `report.md` when the run began. */
    copyHash: z.string().nullable(),
    renamed: z.array(z.tuple([z.string(), z.string()])),
    causes: z.array(causeSchema),
    notices: extractedSchema.shape.notices,
    warnings: z.array(z.string()),
  }),
);
export type EditionPlan = Awaited<ReturnType<typeof plan.read>>;
export const brief = slot('brief', briefSchema);
/** The last edition, with its "What's new" apart. */
export const previous = slot('previous', z.object({ report: reportSchema.optional(), news: sectionSchema.optional() }));
/** Where the units start that no edition has seen, if the bundle is ranked anew. */
export const unseen = slot('unseen', z.array(z.string()));
export const carried = slot('carried', carriedSchema);
export const tables = slot('tables', z.array(unaskedTableSchema));

/** Extraction's work, if the editor is to read it whole instead. */
export const whole = slot('whole', z.array(anchoredRunSchema));
/** In an update, the lines that such a reading left out of the facts, and those of them that are now brought in. */
export const passedOver = slot('passed-over', z.array(anchoredRunSchema));
const recalledSchema = extractedSchema.pick({ mentions: true }).extend({ isComplete: z.boolean() });
export type Recalled = z.infer<typeof recalledSchema>;
export const recalled = slot('recalled', recalledSchema);
export const reading = slot('reading', wholeReadingSchema.nullable());

export const pooled = slot(
  'pooled',
  z.object({ frame: frameSchema, pool: z.array(pendingFactSchema), sources: reportSchema.shape.sources }),
);

export const settled = slot(
  'settled',
  reportSchema.pick({ facts: true, sources: true }).extend({
    frame: frameSchema,
    lastFactNumber: z.int(),
    mergedInto: z.array(z.tuple([z.string(), z.string()])),
    latent: z.array(z.string()).optional(),
  }),
);

/** The facts that are searched for whatever a sentence says is not stated. */
export const searchable = slot('searchable', z.array(factViewSchema));

export const planned = slot(
  'planned',
  z.object({
    ...reportSchema.pick({ facts: true, sections: true }).shape,
    frame: frameSchema,
    prompts: z.array(z.tuple([z.string(), z.array(z.string())])).optional(),
    holds: z.boolean().optional(),
  }),
);

export const assembled = slot('assembled', z.object({ report: reportSchema, checks: checkCountsSchema }));

const reportResultSchema = z.object({ published: z.boolean(), edition: z.int(), run: runRecordSchema });
export type ReportResult = z.infer<typeof reportResultSchema>;
export const result = slot('result', reportResultSchema);
