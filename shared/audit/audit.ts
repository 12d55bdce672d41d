import { z } from 'zod';
import { referenceSchema } from '../document/references/reference.ts';
import { sentenceSchema } from '../document/tree.ts';
import { factViewSchema } from '../engines/fact-view.ts';
import { engineInfoSchema } from '../engines/engine.ts';
import { consistencySchema, judgementSchema } from '../engines/judge.ts';
import { ledgerEntrySchema } from '../sources/source.ts';
import { fetchRecordSchema } from '../sources/web/record.ts';
import { spanSchema } from '../text/unit.ts';

export const AUDIT_SCHEMA_VERSION = 1;

export const protocolNameSchema = z.enum(['default', 'paper']);
export type ProtocolName = z.infer<typeof protocolNameSchema>;

/** A rate over nothing (`of` is 0) is "n/a", never 0. */
const rateSchema = z.object({ count: z.int(), of: z.int() });
export type Rate = z.infer<typeof rateSchema>;

export const metricsSchema = z.object({
  hall: rateSchema,
  hallStrict: rateSchema,
  unverifiable: rateSchema,
  mis: rateSchema,
  unc: rateSchema,
  rec: rateSchema,
  recStrict: rateSchema,
  recDirect: rateSchema,
});
export type Metrics = z.infer<typeof metricsSchema>;

const linkedReferenceSchema = referenceSchema.extend({
  /** "site": the page is absent, and pages under the same site prefix stand in. "unreadable": it could not be read. */
  match: z.enum(['page', 'site', 'unreadable', 'absent']),
  /** Ids of the sources that it stands for. */
  sources: z.array(z.string()),
  /** How fetching it went, if it was fetched. */
  ...fetchRecordSchema.partial().shape,
});
export type LinkedReference = z.infer<typeof linkedReferenceSchema>;

/** A range of a source's text. */
export const pointerSchema = spanSchema.extend({
  source: z.string(),
  /** Where the range is one table row. */
  row: factViewSchema.shape.row,
  /** Its source's title, and the headings, lead-ins and footnotes that it stands under. */
  setting: z.array(z.string()).optional(),
});
export type Pointer = z.infer<typeof pointerSchema>;

const evidenceSchema = pointerSchema.extend({
  location: z.string(),
  /** `text.slice(start, end)` of the source. */
  quote: z.string(),
  /** The source's text on either side of the quote. */
  before: z.string(),
  after: z.string(),
  /** The page, slide or sheet. */
  part: z.string().optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

const markRunSchema = spanSchema.extend({
  /** Indexes into the audit's references. */
  entries: z.array(z.int()),
  /** The names in a mark such as "Holt (2020)". */
  authors: z.string().optional(),
});

/** The span is its sentence or row in the report's Markdown. Under the paper's protocol, claims may share one. */
export const reportClaimSchema = spanSchema.extend({
  text: z.string(),
  /** The nearest heading above. */
  section: z.string(),
  /** What an item or a row needs to be understood: its heading, and its list's lead or its table's caption. */
  context: z.string().optional(),
  /** All that the judge reads it under: its headings and lead-ins, then the sentence before it in its paragraph. */
  setting: z.array(z.string()).optional(),
  /** What the sources are said to say, arithmetic on that, the author's own opinion or advice, or what they leave open. */
  kind: sentenceSchema.shape.kind.default('finding'),
  /** How it stands in the report. A lead ends in a colon, and brings in what follows. */
  form: z.enum(['sentence', 'item', 'row', 'heading', 'lead']).default('sentence'),
  /** Each run of citation marks in its own span. None if it `inherited` them. */
  marks: z.array(markRunSchema).default([]),
  citedRefs: z.array(z.int()),
  /** The same, as indexes into the audit's references, since two lists may both have a number 1. */
  citedEntries: z.array(z.int()),
  /** Its references come from the end of its paragraph, or from the lead of its list or table. */
  inherited: z.boolean(),
  /** The report itself says that other sources differ, so it is no contradiction if they do. */
  disputed: z.boolean().optional(),
  /** Its marks that lead to no reference. */
  unresolved: z.array(z.string()),
});
export type ReportClaim = z.infer<typeof reportClaimSchema>;

/** A figure of a claim that the evidence does not give. */
const faultyFigureSchema = z.object({
  text: z.string(),
  /** Where the report's Markdown has it. Absent if that is not plain. */
  at: spanSchema.optional(),
  /** The source's value of the same thing, as the source writes it, and the index of the claim's evidence that has it. */
  rival: z.object({ text: z.string(), evidence: z.int() }).optional(),
});

export const judgedClaimSchema = reportClaimSchema.extend({
  verdict: z.enum([...judgementSchema.shape.verdict.options, 'unverifiable']),
  confidence: z.number(),
  /** The judge was not sure, so a person should look. */
  doubtful: z.boolean(),
  reason: z.string(),
  /** What it cites does not support it, and the sources in `evidence` do. */
  misattributed: z.boolean(),
  /** The evidence says otherwise, and does not merely lack it. */
  conflict: z.boolean().default(false),
  /** The embedded judge could not confirm it, and found nothing against it. It counts in the rates as its verdict says. */
  unconfirmed: z.boolean().optional(),
  figures: z.array(faultyFigureSchema).default([]),
  /** A calculation's arithmetic, which code has checked. */
  derivations: z.array(z.string()).default([]),
  evidence: z.array(pointerSchema),
});
export type JudgedClaim = z.infer<typeof judgedClaimSchema>;

/** Why a person should look at a claim, the most embarrassing first. */
export const faultSchema = z.enum([
  'wrongFigure',
  'inventedFigure',
  'contradicted',
  'misattributed',
  'unresolved',
  'unsupported',
  'partial',
  'unverifiable',
  'unjudged',
  'unconfirmed',
  'doubtful',
]);
export type ClaimFault = z.infer<typeof faultSchema>;

/** If nothing supports the claim, its evidence is the passage that conflicts with it, or one on its subject, or none. */
const auditedClaimSchema = judgedClaimSchema.extend({
  evidence: z.array(evidenceSchema),
  fault: faultSchema.optional(),
});
export type AuditedClaim = z.infer<typeof auditedClaimSchema>;

/** A fact of the sources that the report should hold. */
const keyFactSchema = z.object({
  text: z.string(),
  /** Its relevance is High, so it counts in Rec. */
  high: z.boolean(),
  /** It was extracted as a direct answer to the task, so it counts in direct Rec. */
  direct: z.boolean(),
  salience: z.number(),
  coverage: z.enum(['covered', 'partial', 'omitted', 'unjudged']),
  evidence: evidenceSchema,
});
export type KeyFact = z.infer<typeof keyFactSchema>;

/** `claims` holds two indexes into the audit's claims. */
export const contradictionSchema = consistencySchema.extend({
  claims: z.tuple([z.int(), z.int()]),
  /** The figure that each gives in the other's place, where figures are what differs. */
  differs: z.tuple([z.string(), z.string()]).optional(),
});
export type Contradiction = z.infer<typeof contradictionSchema>;

/** What `audit.json` holds. */
export const auditSchema = z.object({
  schemaVersion: z.literal(AUDIT_SCHEMA_VERSION),
  protocol: protocolNameSchema,
  engine: engineInfoSchema,
  /** The embedded judge's mean balanced accuracy on labelled claims, in percent. */
  judgeAccuracy: z.number().optional(),
  task: z.string().nullable(),
  /** What a reader must know to trust the figures, such as why recall is missing. Whole sentences. */
  notes: z.array(z.string()),
  metrics: metricsSchema,
  /** Claims that are unverifiable or doubtful, and claims, facts and pairs with no verdict. */
  counts: z.object({
    unverifiable: z.int(),
    doubtful: z.int(),
    unjudged: z.int(),
    /** Every claim once: by its verdict, or as an assessment that asserts nothing which the sources lack. */
    claims: z.record(z.enum([...judgedClaimSchema.shape.verdict.options, 'assessment']), z.int()),
  }),
  /** In reading order. */
  claims: z.array(auditedClaimSchema),
  /** Indexes of the claims that have a `fault`, in the order in which to look at them. */
  review: z.array(z.int()),
  /** The most salient first. Empty when recall was not measured. */
  facts: z.array(keyFactSchema),
  /** Every shortlisted pair that was not found consistent. */
  contradictions: z.array(contradictionSchema),
  references: z.array(linkedReferenceSchema),
  /** Marks that lead to no reference. */
  unresolved: z.array(z.string()),
  sources: z.array(ledgerEntrySchema),
  report: z.object({ name: z.string(), markdown: z.string() }),
});
export type Audit = z.infer<typeof auditSchema>;
