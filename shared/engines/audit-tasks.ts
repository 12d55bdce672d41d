import { z } from 'zod';
import { placementSchema, type Brief, type Candidate } from './writing-tasks.ts';

export interface Claim {
  text: string;
  /** Passages that may support it, the likeliest first. */
  evidence: string[];
  /** The heading or the sentence before, where the text needs one to be understood. It is not itself judged. */
  context?: string;
}

export const judgementSchema = z.object({
  verdict: z.enum(['supported', 'partial', 'unsupported', 'unjudged']),
  /** The chance that the verdict is right, from 0 to 1. */
  confidence: z.number(),
  reason: z.string(),
  /** Indexes of the evidence that the verdict rests on. */
  evidence: z.array(z.int()),
});
export type Judgement = z.infer<typeof judgementSchema>;

export const consistencySchema = z.object({
  verdict: z.enum(['contradicts', 'partial', 'consistent', 'unjudged']),
  confidence: z.number(),
  reason: z.string(),
});
export type Consistency = z.infer<typeof consistencySchema>;

/** A page of a source, or a section of a report. */
export interface Page {
  title: string;
  text: string;
}

/** A statement in a model's own words, made to stand alone. */
export const restatementSchema = z.object({
  text: z.string(),
  time: z.string(),
  entities: z.array(z.string()),
  grade: placementSchema.shape.grade,
  salience: z.number(),
});
export type Restatement = z.infer<typeof restatementSchema>;

export const restatedClaimSchema = restatementSchema.extend({ citedRefs: z.array(z.int()) });
export type RestatedClaim = z.infer<typeof restatedClaimSchema>;

export const shortlistSchema = z.object({
  text: z.string(),
  evidence: z.array(z.object({ text: z.string(), similarity: z.number().optional() })),
});
export type Shortlist = z.infer<typeof shortlistSchema>;

/** The ClaimProbe paper's tasks. Each page, claim and pair takes a call of its own. */
export interface PaperTasks {
  /** One list for each page. With an empty task, nothing is off topic. */
  restateFacts(task: string, pages: Page[]): Promise<Restatement[][]>;
  /** One list for each section, whose citations are written `[N]`. */
  restateClaims(task: string, sections: Page[]): Promise<RestatedClaim[][]>;
  /** Strict towards the sources, lenient towards the report. */
  align(towards: 'sources' | 'report', shortlists: Shortlist[]): Promise<Judgement[]>;
  judgePairs(pairs: [string, string][]): Promise<Consistency[]>;
}

export interface AuditTasks {
  /** One judgement for each claim, strict towards the evidence. */
  judge(claims: Claim[]): Promise<Judgement[]>;
  /** Whether the report's sentences, given as evidence, convey each source fact. Paraphrase and rounding count. */
  judgeCoverage(facts: Claim[]): Promise<Judgement[]>;
  /** Whether two claims of one report can both be true. */
  judgePairs(pairs: [string, string][]): Promise<Consistency[]>;
  /** Unit vectors, or undefined if the engine has none. */
  embed(texts: string[]): Promise<Float32Array[] | undefined>;
  /** A cheap test of whether `judge` could find at least such support. Only a judge that goes by words has one. */
  maySupport?(claim: Claim, least: 'supported' | 'partial'): Promise<boolean>;
  /** Indexes of figures that answer the task, for an engine whose `arrange` keeps only what fits a brief. */
  findKeyFigures?(brief: Brief, candidates: Candidate[]): number[];
  /** Only an engine that can restate text has these. */
  readonly paper?: PaperTasks;
  /** The judge's mean balanced accuracy on labelled claims, in percent, where Factline has measured it. */
  readonly judgeAccuracy?: number;
}
