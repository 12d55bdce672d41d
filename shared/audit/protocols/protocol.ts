import { z } from 'zod';
import type { ReadSentence } from '../../document/read/read-tree.ts';
import type { Engine } from '../../engines/engine.ts';
import type { Consistency, Judgement, Shortlist } from '../../engines/judge.ts';
import { unique } from '../../text/collections.ts';
import { type JudgedClaim, type LinkedReference, type ReportClaim, reportClaimSchema } from '../audit.ts';
import type { AuditedSource } from '../origins.ts';
import { type EvidencePassage, passageSchema } from '../passages.ts';
import type { SourceFact } from '../source-facts.ts';

/** Below this confidence a verdict is listed for review. */
const SURE = 0.7;

const candidateSchema = passageSchema.extend({ similarity: z.number().optional() });

/** A claim with all that is needed to judge it. */
export const claimCaseSchema = z.object({
  claim: reportClaimSchema,
  citedSources: z.array(z.string()),
  /** Why a page that it cites cannot be checked, if one cannot. */
  missing: z.enum(['absent', 'unreadable']).optional(),
  evidence: z.array(candidateSchema),
  /** From the sources that it does not cite, in case the evidence falls short. */
  wider: z.array(candidateSchema),
  /** Another source has words of the claim that matter, and that the cited ones have nowhere. */
  suspect: z.boolean().optional(),
});
export type ClaimCase = z.infer<typeof claimCaseSchema>;

export interface AuditMaterial {
  claims: ReportClaim[];
  references: LinkedReference[];
  sources: AuditedSource[];
  facts: SourceFact[];
  /** What code has worked out from the sources' tables. */
  computed?: EvidencePassage[];
}

/** A way to audit. Finding is apart from judging, so that the judging can fan out. */
export interface Protocol {
  findEvidence(engine: Engine, material: AuditMaterial): Promise<ClaimCase[]>;
  judgeClaims(engine: Engine, cases: ClaimCase[]): Promise<JudgedClaim[]>;
  findCoverage(engine: Engine, facts: string[], report: ReadSentence[]): Promise<Shortlist[]>;
  judgeCoverage(engine: Engine, facts: Shortlist[]): Promise<Judgement[]>;
  /** Indexes of claims that may contradict each other. */
  findPairs(engine: Engine, claims: ReportClaim[]): Promise<[number, number][]>;
  judgePairs(engine: Engine, pairs: [string, string][]): Promise<Consistency[]>;
}

export function citedBy(
  claim: ReportClaim,
  references: LinkedReference[],
): Pick<ClaimCase, 'citedSources' | 'missing'> {
  const cited = claim.citedEntries.map((entry) => references[entry]!);
  const has = (match: LinkedReference['match']): boolean => cited.some((reference) => reference.match === match);
  return {
    citedSources: unique(cited.flatMap((reference) => reference.sources)),
    missing: has('unreadable') ? 'unreadable' : has('absent') || has('site') ? 'absent' : undefined,
  };
}

export function hasSupport({ verdict }: Pick<Judgement, 'verdict'>): boolean {
  return verdict === 'supported' || verdict === 'partial';
}

export const NO_EVIDENCE: Judgement = {
  verdict: 'unsupported',
  confidence: 0.65,
  reason: 'The search found nothing on its subject.',
  evidence: [],
};

/** Sends only the items that `settle` leaves open to `judge`, and returns the results in the items' order. */
export async function judgeOpen<Item>(
  items: Item[],
  settle: (item: Item) => Judgement | undefined,
  judge: (items: Item[]) => Promise<Judgement[]>,
): Promise<Judgement[]> {
  const settled = items.map(settle);
  const open = items.filter((_, index) => !settled[index]);
  const judged = open.length > 0 ? await judge(open) : [];
  let next = 0;
  return settled.map((judgement) => judgement ?? judged[next++]!);
}

export function judgedClaim(
  { claim, missing }: Pick<ClaimCase, 'claim' | 'missing'>,
  { verdict, confidence, reason, conflict = false, unconfirmed }: Judgement,
  finding: Pick<JudgedClaim, 'misattributed' | 'evidence'> & Partial<JudgedClaim>,
): JudgedClaim {
  return {
    ...claim,
    conflict,
    unconfirmed,
    figures: [],
    derivations: [],
    ...finding,
    verdict: verdict === 'unsupported' && missing ? 'unverifiable' : verdict,
    confidence,
    doubtful: verdict !== 'unjudged' && confidence < SURE,
    reason: withGap(missing, reason),
  };
}

/** A reason, after a note of any cited page that could not be checked. */
export function withGap(missing: ClaimCase['missing'], reason: string): string {
  const gap = missing && `A page that it cites ${missing === 'absent' ? 'is not in the bundle' : 'could not be read'}.`;
  return [gap, reason].filter(Boolean).join(' ');
}

/** Each pair once, the earlier claim first. */
export function distinctPairs(partners: number[][]): [number, number][] {
  const pairs = partners.flatMap((others, index) =>
    others.map((other): [number, number] => [Math.min(index, other), Math.max(index, other)]),
  );
  return [...new Map(pairs.map((pair) => [pair.join(), pair])).values()];
}
