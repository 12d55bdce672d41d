import { z } from 'zod';
import { unitSchema } from '../text/unit.ts';
import { type FactView, type Placement, placementSchema } from './fact-view.ts';
import type { PlacedQuery, TableView } from './table-query.ts';

export const topicSchema = z.object({
  title: z.string(),
  /** The parts of the task that this section answers. One that the sources leave open is named as a gap. */
  questions: z.array(z.string()),
});
export type Topic = z.infer<typeof topicSchema>;

/** Joins the titles of topics that share one section. */
export const HEADING_JOINT = ' · ';

export const outlineSchema = z.object({
  title: z.string(),
  /** The task's language, as an ISO 639-1 code. */
  language: z.string(),
  topics: z.array(topicSchema),
});
export type Outline = z.infer<typeof outlineSchema>;

export const briefSchema = outlineSchema.extend({
  task: z.string(),
  /** The report has room for more than the answers themselves. */
  detailed: z.boolean().optional(),
});
export type Brief = z.infer<typeof briefSchema>;

/** Units of one source, in order. */
export const unitRunSchema = z.object({
  title: z.string(),
  /** A file's path may say whose it is, or hint that it is out of date. */
  location: z.string(),
  date: z.string().optional(),
  units: z.array(
    unitSchema.extend({
      /** "context" is shown only to make its neighbours clear. "required" replaces a fact's quote, so must yield one. */
      role: z.enum(['context', 'required']).optional(),
    }),
  ),
});
export type UnitRun = z.infer<typeof unitRunSchema>;

/** What a ranker points at in a run of units, by their indexes. */
export const selectionSchema = z.object({
  facts: z.array(
    placementSchema.extend({
      /** The units that state the fact. */
      units: z.array(z.int()),
      /** Units that say what it is about or qualify it, beyond its own headings, lead-ins and footnotes. */
      context: z.array(z.int()),
      /** The fact restated, where its units cannot stand alone. */
      text: z.string().optional(),
    }),
  ),
  /** Units that may say that this document, or another, is no longer in force. -1 is the title with the headings. */
  notices: z.array(z.int()),
});
export type Selection = z.infer<typeof selectionSchema>;

/** How some facts bear on each other, by their indexes. */
export const relationsSchema = z.object({
  /** Groups that make one point about one thing. The fullest wording comes first. */
  same: z.array(z.array(z.int())),
  /** Groups that cannot all be true of the same thing and period. */
  conflicts: z.array(z.array(z.int())),
});
export type Relations = z.infer<typeof relationsSchema>;

export interface SourceView {
  title: string;
  location: string;
  date?: string;
  /** What `extract` pointed at as notices. */
  notices: string[];
}

/** The source at index `source` is no longer in force, on the word of the one at `by`, which may be itself. */
export interface Supersession {
  source: number;
  by: number;
}

export interface Coverage {
  /** "weak" is for a ranker that cannot know that the sources are silent: its best match is poor. */
  coverage: 'answered' | 'partly' | 'weak' | 'unanswered';
  /** What a partial answer lacks, in a few words. */
  missing?: string;
  /** In place of that, from a ranker that only matches: the word of the question that no statement has. */
  unmatched?: string;
}

export interface ArrangeRequest {
  brief: Brief;
  /** Those that are not new count as evidence of what the bundle is about, and keep their places. */
  facts: FactView[];
  /** Where each fact stands so far. */
  placements: Placement[];
  /** Whether topics may be appended to the brief's. */
  mayOpenTopics: boolean;
}

export interface Arranged {
  topics: Topic[];
  placements: Placement[];
}

/** Decides what matters, what is the same and what is in force. It only proposes: code checks what comes back. */
export interface Ranker {
  /** From the task alone, and any wishes as to language that the settings add to it. */
  outline(task: string, wishes?: string): Promise<Outline>;
  /** One selection for each run. */
  extract(brief: Brief, runs: UnitRun[]): Promise<Selection[]>;
  /** What to work out from each table, if anything. */
  query(brief: Brief, tables: TableView[]): Promise<PlacedQuery[][]>;
  /** Places each fact anew, on its text alone. Only a ranker that does not weigh facts in `arrange` has this. */
  label?(brief: Brief, facts: string[]): Promise<Placement[]>;
  /** Places facts with the whole bundle in view, one placement for each. A new one placed off topic is not kept. */
  arrange(request: ArrangeRequest): Promise<Arranged>;
  /** Sets of facts, by index, to be compared with each other. Each holds a new fact, and is one item of work. */
  shortlist(facts: FactView[]): Promise<number[][]>;
  /** Facts are the same, or in conflict, only if their settings agree. */
  compare(facts: FactView[]): Promise<Relations>;
  /** Asked only when some source has a notice. */
  findSuperseded(sources: SourceView[]): Promise<Supersession[]>;
  /** How far the statements answer each question. */
  findGaps(questions: string[], statements: string[]): Promise<Coverage[]>;
  /** Embedding takes so long that a search should do it only where words cannot serve: across languages. */
  readonly embedsSlowly?: boolean;
  /** Unit vectors, or undefined if the engine has none. */
  embed(texts: string[]): Promise<Float32Array[] | undefined>;
}
