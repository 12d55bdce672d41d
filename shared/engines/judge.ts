import { z } from 'zod';
import { placementSchema } from './fact-view.ts';
import type { SourceView, Supersession } from './ranker.ts';

export interface Claim {
  text: string;
  /**
   * By default its evidence must entail it. An assessment may go beyond its evidence, in judgement but in no fact. A
   * label, such as a heading or an open question, needs evidence only for what it asserts. A gap says that something
   * is not stated, and its evidence is what a search for that thing found. An opinion is another author's assessment:
   * only its facts are judged, and not whether it is reasonable.
   */
  kind?: 'assessment' | 'gap' | 'label' | 'opinion';
  /** Passages that may support it, each in its setting, the likeliest first. */
  evidence: string[];
  /** The heading or the sentence before, where the text needs one to be understood. It is not itself judged. */
  context?: string;
  /** Arithmetic that the claim rests on, and that code has checked. */
  derivations?: string[];
}

/** A claim, and what a judge has against it. */
export interface FaultedClaim extends Claim {
  problem: string;
  /** What the report's own list says of each work that it cites. */
  references: string[];
  /** Earlier lines of its report, which may set up a worked example. */
  example: string[];
  /** How many of its passages, from the first on, are of the sources that it cites. */
  cited: number;
}

/** A sentence, row or heading of anyone's report. */
export interface ReportLine {
  text: string;
  form: 'sentence' | 'item' | 'row' | 'heading' | 'lead';
  /** It has a citation mark of its own. */
  cites?: boolean;
}

/** "none" asserts nothing: it names a topic, brings in a list, or speaks of the report itself. */
export const lineKindSchema = z.enum(['finding', 'assessment', 'gap', 'none']);
export type LineKind = z.infer<typeof lineKindSchema>;

export const judgementSchema = z.object({
  verdict: z.enum(['supported', 'partial', 'unsupported', 'unjudged']),
  /** The chance that the verdict is right, from 0 to 1. */
  confidence: z.number(),
  reason: z.string(),
  /** Indexes of the evidence that the verdict rests on. */
  evidence: z.array(z.int()),
  /** The judge's arithmetic for a figure that the claim derives. Code checks it. */
  derivations: z.array(z.string()).optional(),
  /** The evidence says otherwise, and does not merely lack it. */
  conflict: z.boolean().optional(),
  /** The judge found too little support, but nothing against the claim. Only one that may miss a rewording says this. */
  unconfirmed: z.boolean().optional(),
  /** The claim's figures that the evidence does not give, each with the evidence's value of the same thing if it has one. */
  figures: z.array(z.object({ text: z.string(), rival: z.string().optional() })).optional(),
});
export type Judgement = z.infer<typeof judgementSchema>;

export const secondLookSchema = judgementSchema.pick({ reason: true, evidence: true, derivations: true }).extend({
  /** The evidence answers it, or leaves only a matter of wording, or only the author's own reasoning, or none of these. */
  objection: z.enum(['met', 'minor', 'own', 'stands']),
  /** The figures that the report says it only supposes. */
  assumed: z.array(z.string()),
});
export type SecondLook = z.infer<typeof secondLookSchema>;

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

/** Decides what follows from what. The writer, the audit and the calibration all ask this one judge. */
export interface Judge {
  /** What each line is, and so how it is to be checked. */
  sort(lines: ReportLine[]): Promise<LineKind[]>;
  /** One judgement for each claim, strict towards the evidence. */
  claims(claims: Claim[]): Promise<Judgement[]>;
  /** Whether the report's sentences, given as evidence, convey each source fact. Paraphrase and rounding count. */
  coverage(facts: Claim[]): Promise<Judgement[]>;
  /** Whether two claims of one report can both be true. */
  pairs(pairs: [string, string][]): Promise<Consistency[]>;
  /** What becomes of each problem, given more evidence. A judge that gives no reasons of its own cannot say. */
  lookAgain?(claims: FaultedClaim[]): Promise<SecondLook[]>;
  /** A cheap test of whether `claims` could find at least such support. Only a judge that goes by words has one. */
  maySupport?(claim: Claim, least: 'supported' | 'partial'): Promise<boolean>;
  /** Which sources another has replaced, given all their sentences as notices. Only a judge that pays nothing to read has this. */
  findSuperseded?(sources: SourceView[]): Promise<Supersession[]>;
  /** Only a judge that can restate text has these. */
  readonly paper?: PaperTasks;
  /** Its mean balanced accuracy on labelled claims, in percent, where Factline has measured it. */
  readonly accuracy?: number;
}
