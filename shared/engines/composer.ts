import { z } from 'zod';
import type { FactView } from './fact-view.ts';
import { briefSchema, type Relations, type Topic } from './ranker.ts';

/**
 * A row's cells; any other sentence is one cell. They are plain text with `{{CITE:fN}}` markers,
 * `{{CALC:120 + 30 = 150}}` for a derived quantity, `{{OWN}}` for an assessment and `{{GAP}}` for what is not stated.
 */
export const cellsSchema = z.array(z.string());

export const draftBlockSchema = z.object({
  kind: z.enum(['paragraph', 'list', 'table']),
  caption: z.string().optional(),
  columns: z.array(z.string()).optional(),
  chart: z.enum(['line', 'bar']).optional(),
  sentences: z.array(cellsSchema),
});
export type DraftBlock = z.infer<typeof draftBlockSchema>;

export const houseStyleSchema = z.object({
  /** The date that "current" means. */
  asOf: z.string(),
  /** Whether the report may hold assessments of its own. */
  analysis: z.boolean(),
  audience: z.string().optional(),
  style: z.string().optional(),
});
export type HouseStyle = z.infer<typeof houseStyleSchema>;

/** What the user has asked for. */
export const commissionSchema = briefSchema.pick({ task: true, language: true }).extend(houseStyleSchema.shape);
export type Commission = z.infer<typeof commissionSchema>;

export interface PlanRequest {
  brief: Commission;
  /** The most important first. The `essential` ones must be used. */
  facts: FactView[];
  /** The parts of the task. */
  questions: string[];
  /** The sections, where the user has fixed them. */
  outline?: Topic[];
  /** The most that the whole report may take. */
  words: number;
}

/** A section that the editor leaves to a drafter. */
export interface DirectedSection {
  title: string;
  /** Its point, its form, and what to work out or remark on. */
  direction: string;
  /** Ids. A fact may serve several sections. */
  facts: string[];
  words: number;
}

export const writtenPlanSchema = z.object({
  title: z.string(),
  summary: z.array(draftBlockSchema),
  sections: z.array(z.object({ title: z.string(), blocks: z.array(draftBlockSchema) })),
  /** The questions, by index, that the facts leave open. */
  open: z.array(z.object({ question: z.int(), coverage: z.enum(['partly', 'unanswered']), missing: z.string() })),
});
export type WrittenPlan = z.infer<typeof writtenPlanSchema>;

export interface ReportPlan extends Omit<WrittenPlan, 'sections'> {
  /** Each is written already, or directed. */
  sections: (WrittenPlan['sections'][number] | DirectedSection)[];
}

/** A report that the editor wrote from every line of the sources, with what else it found in them, by index. */
export interface WrittenFromLines extends Relations {
  plan: WrittenPlan;
  /** Lines that bear on the task, but that the report had no room for. */
  unused: number[];
  /** Lines that may say that a document is no longer in force. */
  notices: number[];
}

/** What the drafter of one section needs of the plan. */
export const assignmentSchema = z.object({
  direction: z.string(),
  words: z.number(),
  /** The report's summary, as plain text. */
  answer: z.string(),
  /** The title of every section, in order. */
  contents: z.array(z.string()),
});
export type Assignment = z.infer<typeof assignmentSchema>;

export interface DraftRequest {
  brief: Commission;
  topic: Topic;
  facts: FactView[];
  words: number;
  /** Absent where the editor gave no plan. */
  assignment?: Assignment;
}

export interface ReviseRequest extends Omit<DraftRequest, 'words'> {
  /** In reading order. Only a sentence with a `problem` may be rewritten; the others are its surroundings. */
  sentences: { cells: string[]; columns?: string[]; problem?: string }[];
  /** Ids of facts that the section lacks. */
  missing: string[];
}

export interface Revision {
  /** With no words, it removes the sentence. */
  rewrites: { sentence: number; cells: string[] }[];
  /** Each goes after the sentence given, or with null into a new last paragraph. */
  additions: { after: number | null; cells: string[] }[];
}

export interface SummaryRequest extends Omit<DraftRequest, 'topic'> {
  /** The checked body of the report, with markers. */
  sections: { title: string; blocks: DraftBlock[] }[];
}

/** A line of a published report. A block is opened by a line of its kind, which for a table has the column names. */
export interface NumberedLine {
  role: 'title' | 'heading' | 'caption' | DraftBlock['kind'] | 'sentence';
  cells: string[];
  note?: string;
}

export interface RevisitRequest extends Pick<PlanRequest, 'brief' | 'words'> {
  /** All that the report cites or may cite. What has changed `isNew`. */
  facts: FactView[];
  /** How many of them, from the first, are worth reading. The report's own lines speak for the rest. */
  listed: number;
  /** What has happened besides. */
  occasions: string[];
  lines: NumberedLine[];
  /** The words that the report has now. */
  length: number;
}

/** Edits to a report, by the index of its lines. */
export interface Amendment {
  /** The answer is still the same one. */
  holds: boolean;
  /** With no words, it removes the sentence. `because` has the ids of the facts that call for it. */
  rewrites: { line: number; cells: string[]; because: string[] }[];
  additions: { after: number; cells: string[] }[];
  /** With a heading, it is a new section. */
  insertions: { after: number; heading: string; blocks: DraftBlock[] }[];
  /** What a reader of the last edition must be told, the most important first. */
  news: string[];
}

/** Neighbouring lines of someone else's report, some of which an audit has found fault with. */
export interface MendRequest {
  /** The headings above them. */
  place: string;
  /** Of the sources, each in its setting. */
  passages: string[];
  /** Each is Markdown, with `{{1}}` or `{{1:words}}` for a run of citations. `at` is an index into the passages. */
  lines: { text: string; header?: string; problem?: string; passages: { at: number; isCited: boolean }[] }[];
}

export const mendSchema = z.object({
  /** An index into the lines. */
  line: z.int(),
  action: z.enum(['keep', 'correct', 'soften', 'remove', 'flag']),
  /** The whole line, after a correction or a softening. A derived figure has its `{{CALC:…}}`. */
  text: z.string(),
  /** Indexes of the passages that the result rests on. */
  passages: z.array(z.int()),
  /** For the report's author. */
  reason: z.string(),
});
export type Mend = z.infer<typeof mendSchema>;

/** Changes to someone else's report, and lines of it that have not changed. Each `place` is the headings above. */
export interface TraceRequest {
  /** A removal has an empty `after`. */
  changes: { place: string; before: string; after: string }[];
  lines: { place: string; text: string }[];
}

/** A line that leaned on some changes. Both are given by index, and the reason is for the report's author. */
export const dependentSchema = z.object({ line: z.int(), changes: z.array(z.int()), reason: z.string() });
export type Dependent = z.infer<typeof dependentSchema>;

/** Writes sentences of its own. It only proposes: all that comes back is checked. */
export interface Composer {
  /** Sees all the chosen facts together, as an editor would, and gives the answer and the argument. */
  plan(request: PlanRequest): Promise<ReportPlan>;
  /** Goes over a published report with what has changed since. Undefined if it has no answer. */
  revisit(request: RevisitRequest): Promise<Amendment | undefined>;
  /** Whether to try `readAndWrite` on sources and a report of this size. */
  readsWhole(size: { sourceTokens: number; words: number }): boolean;
  /** Writes the report from every line of the sources, in one reply. Undefined if that proves too much for it. */
  readAndWrite(request: PlanRequest): Promise<WrittenFromLines | undefined>;
  draft(request: DraftRequest): Promise<DraftBlock[]>;
  /** What it leaves unrevised, the writer replaces with the facts themselves. */
  revise(request: ReviseRequest): Promise<Revision>;
  summarise(request: SummaryRequest): Promise<DraftBlock[]>;
  /** The least change to each line that has a problem, and to any other that leaned on it. */
  mend(requests: MendRequest[]): Promise<Mend[][]>;
  /** The lines that no longer hold after the changes. */
  traceChanges(requests: TraceRequest[]): Promise<Dependent[][]>;
}
