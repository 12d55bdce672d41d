import { z } from 'zod';
import { type Cause, causeSchema } from '../document/review.ts';
import { sectionSchema, sentencesOf } from '../document/tree.ts';
import { engineInfoSchema } from '../engines/engine.ts';
import { topicSchema } from '../engines/ranker.ts';
import { type Settings, settingsSchema } from '../sources/settings.ts';
import { ledgerEntrySchema } from '../sources/source.ts';
import { factSchema } from './fact.ts';

export const SCHEMA_VERSION = 2;

/** A source that facts rest on. Its text is stored under its hash. */
export const storedSourceSchema = ledgerEntrySchema
  .pick({ id: true, location: true, title: true, file: true, date: true, superseded: true })
  .extend({
    textHash: z.string(),
    fileHash: z.string().optional(),
    /** Where its pages or slides start is stored under this hash, if it has any. */
    partsHash: z.string().optional(),
    /** In this edition its text differs because the file is read differently. */
    reread: z.enum(['surely', 'perhaps']).optional(),
    /** The editor read it whole, and only the lines that it pointed at are facts. */
    isSkimmed: z.boolean().optional(),
    /** Its lines that may say that it, or another source, is no longer in force. */
    notices: z.array(z.string()).optional(),
    /** The id of the source that says it is superseded, which may be its own. */
    supersededBy: z.string().optional(),
  });
export type StoredSource = z.infer<typeof storedSourceSchema>;

export { type Cause, causeSchema };

/** Why a sentence changed, where no source's words account for it. */
const reasonSchema = z.object({
  /** "knock-on": it followed from changes to other facts. "recheck": the inputs are as they were. */
  kind: z.enum(['hand', 'task', 'settings', 'date', 'knock-on', 'recheck']),
  /** The settings, the date or the inputs' locations. */
  names: z.array(z.string()),
});
export type Reason = z.infer<typeof reasonSchema>;
export const BY_HAND: Reason = { kind: 'hand', names: [] };

const changeSchema = z.object({
  kind: z.enum(['revised', 'added', 'removed', 'flagged']),
  section: z.string(),
  sentence: z.string(),
  /** Plain text, without markers. */
  before: z.string().nullable(),
  after: z.string().nullable(),
  causes: z.array(causeSchema),
  reason: reasonSchema.optional(),
  /** Only its capitals, punctuation, citations or place changed. */
  minor: z.boolean().optional(),
});
export type Change = z.infer<typeof changeSchema>;

export const gapSchema = z.object({
  question: z.string(),
  coverage: z.enum(['partly', 'weak', 'unanswered']),
  missing: z.string().optional(),
  /** From an engine that only matches passages: the word of the question that none of them has. */
  unmatched: z.string().optional(),
});
export type Gap = z.infer<typeof gapSchema>;

const leftOutSchema = z.object({
  fact: z.string(),
  reason: z.enum(['length', 'superseded', 'excluded', 'deleted']),
});
export type LeftOut = z.infer<typeof leftOutSchema>;

/** One edition: all that the outputs are rendered from, and all that the next edition needs. */
export const reportSchema = z.object({
  schemaVersion: z.literal(SCHEMA_VERSION),
  /** The format that it was stored in, if an older one. */
  migratedFrom: z.literal(1).optional(),
  edition: z.int(),
  engine: engineInfoSchema,
  task: z.string(),
  settings: settingsSchema,
  title: z.string(),
  typedTitle: z.string().optional(),
  /** Figures in a person's headings that these facts once gave. */
  staleHeadings: z.array(z.object({ heading: z.string(), figure: z.string(), facts: z.array(z.string()) })).optional(),
  language: z.string(),
  /** The date that "current" means. Format 1 has none. */
  asOf: z.string().optional(),
  /** It was first written before there were assessments, and has none until its settings ask for them. */
  evidenceOnly: z.boolean().optional(),
  topics: z.array(topicSchema.extend({ id: z.string() })),
  /** The parts of the task, each of which is answered or is a gap. */
  questions: z.array(z.string()),
  ledger: z.array(ledgerEntrySchema),
  sources: z.array(storedSourceSchema),
  facts: z.array(factSchema),
  /** In reading order, the summary and the gaps among them. The references are not a section. */
  sections: z.array(sectionSchema),
  gaps: z.array(gapSchema),
  /** High facts that no sentence cites. */
  leftOut: z.array(leftOutSchema),
  /** Every source that any edition has cited, so that no number is given twice. */
  references: z.array(z.object({ number: z.int(), source: z.string(), title: z.string(), location: z.string() })),
  /** Lines that a person added to the reference list, or below it and before any further section. */
  typedTail: z.string().optional(),
  /** Since the edition before. */
  changes: z.array(changeSchema),
  /** What a person has changed since it was published. Only the starting point of an update has any. */
  handEdits: z.array(changeSchema).optional(),
  /** The last number given to a fact, a sentence and a topic. */
  counters: z.object({ fact: z.int(), sentence: z.int(), topic: z.int() }),
});
export type Report = z.infer<typeof reportSchema>;

/** Whether a model's own sentences stand in it, as against quotes alone. */
export function hasProse({ sections }: Pick<Report, 'sections'>): boolean {
  return sentencesOf(...sections).some(({ verdict }) => verdict === 'supported');
}

export function mayAssess({ analysis }: Settings, previous: Pick<Report, 'evidenceOnly'> | undefined): boolean {
  return analysis ?? !previous?.evidenceOnly;
}
