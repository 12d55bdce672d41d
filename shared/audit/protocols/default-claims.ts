import type { AuditTasks, Judgement } from '../../engines/audit-tasks.ts';
import { groupBy } from '../../text/collections.ts';
import { findEntities } from '../../text/entities.ts';
import { keywords } from '../../text/words.ts';
import type { JudgedClaim, ReportClaim } from '../audit.ts';
import { foreignTo } from '../foreign.ts';
import { quoteFor, splitPassages, type Passage } from '../passages.ts';
import { EVIDENCE_BUDGET, retrieve, type Query } from '../retrieval.ts';
import { isSuspect, vocabulary } from '../suspect-citation.ts';
import { isVerbatim } from '../verbatim.ts';
import { citedBy, hasSupport, judgedClaim, judgeOpen, NO_EVIDENCE, type ClaimCase, type Material } from './protocol.ts';

/** Less confident support from a suspect citation is compared with the other sources'. */
const CONFIDENT = 0.95;

interface Hearing {
  claim: ReportClaim;
  passages: Passage[];
}

/** Passages of the cited sources, and apart from them the best of the rest. An uncited claim has the whole bundle. */
export async function findEvidence(
  engine: AuditTasks,
  { claims, references, sources }: Material,
): Promise<ClaimCase[]> {
  const passages = sources.flatMap(splitPassages);
  const bySource = groupBy(passages.keys(), (index) => passages[index]!.source);
  const citations = claims.map((claim) => citedBy(claim, references));
  const queries = claims.flatMap(({ text, context }, index): Query[] => {
    const cited = new Set(citations[index]!.citedSources);
    const within = [...cited].flatMap((source) => bySource.get(source) ?? []);
    const except = (at: number): boolean => cited.has(passages[at]!.source);
    return [
      { text, context, within },
      { text, context, except },
    ];
  });
  const texts = passages.map((passage) => passage.text);
  const wording = claims.map((claim) => claim.text).join(' ');
  const foreignIds = new Set(foreignTo(wording, sources).map(({ id }) => id));
  const foreign = [...foreignIds].flatMap((id) => bySource.get(id) ?? []);
  const found = await retrieve(engine, texts, queries, EVIDENCE_BUDGET, foreign);
  const passagesAt = (query: number): Passage[] => found[query]!.map((at) => passages[at]!);
  const holds = vocabulary(sources);
  return claims.map((claim, index) => {
    const { citedSources } = citations[index]!;
    const isCited = (word: string): boolean => citedSources.some((source) => holds(source, word));
    // If the cited source has the claim's names, one that has none of them is about something else.
    const names = keywords(findEntities(claim.text).join(' '));
    const wider = passagesAt(2 * index + 1).filter(
      ({ source }) => !names.some(isCited) || foreignIds.has(source) || names.some((name) => holds(source, name)),
    );
    const suspect = isSuspect(claim.text, wider[0], isCited);
    return { claim, ...citations[index]!, evidence: passagesAt(2 * index), wider, suspect };
  });
}

/** Each claim is judged by what it cites, and by the other sources only if that falls short. */
export async function judgeClaims(engine: AuditTasks, cases: ClaimCase[]): Promise<JudgedClaim[]> {
  const firsts = await hear(
    engine,
    cases.map(({ claim, evidence }) => ({ claim, passages: evidence })),
  );
  const appeals = cases.map(({ claim, evidence, wider, suspect }, index): Hearing => {
    const first = firsts[index]!;
    const isSettled = first.verdict === 'supported' && (!suspect || first.confidence >= CONFIDENT);
    if (isSettled || first.verdict === 'unjudged' || wider.length === 0) return { claim, passages: [] };
    return { claim, passages: [...wider, ...(first.verdict === 'partial' ? pick(evidence, first) : [])] };
  });
  const seconds = await hear(engine, appeals);
  return cases.map((item, index) => decide(item, firsts[index]!, seconds[index]!, appeals[index]!.passages));
}

function decide(item: ClaimCase, first: Judgement, second: Judgement, appeal: Passage[]): JudgedClaim {
  // Where the cited source conflicts with the claim, a partial match elsewhere does not save it.
  const citedIsSilent = first.verdict === 'unsupported' && first.evidence.length === 0;
  const isBetter = first.verdict !== 'supported' || second.confidence > first.confidence;
  const isUpheld = (second.verdict === 'supported' && isBetter) || (second.verdict === 'partial' && citedIsSilent);
  const useSecond = isUpheld || item.evidence.length === 0 || (second.verdict === 'unjudged' && !hasSupport(first));
  const [judgement, passages] = useSecond ? [second, appeal] : [first, item.evidence];
  const grounds = pick(passages, judgement);
  const closest = judgement.verdict === 'unsupported' && grounds.length === 0 ? passages.slice(0, 1) : grounds;
  const evidence = closest.map((passage) => quoteFor(item.claim.text, passage));

  const restsElsewhere = isUpheld && grounds.every(({ source }) => !item.citedSources.includes(source));
  if (restsElsewhere && item.claim.inherited) {
    // The paragraph's citation was not given for this sentence after all.
    const claim = { ...item.claim, citedRefs: [], citedEntries: [], inherited: false };
    return judgedClaim({ ...item, claim, missing: undefined }, judgement, { misattributed: false, evidence });
  }
  const misattributed = restsElsewhere && item.claim.citedRefs.length > 0 && item.missing !== 'unreadable';
  return judgedClaim(item, judgement, { misattributed, evidence });
}

async function hear(engine: AuditTasks, hearings: Hearing[]): Promise<Judgement[]> {
  const judgements = await judgeOpen(hearings, settleByCode, (open) =>
    engine.judge(
      open.map(({ claim: { text, context }, passages }) => ({
        text,
        context,
        evidence: passages.map((passage) => passage.text),
      })),
    ),
  );
  // Support must rest on a passage that was found in a source, whatever the engine says.
  return judgements.map((judgement, index) =>
    hasSupport(judgement) && pick(hearings[index]!.passages, judgement).length === 0
      ? { verdict: 'unjudged', confidence: 0, reason: 'The judge named no passage.', evidence: [] }
      : judgement,
  );
}

function settleByCode({ claim, passages }: Hearing): Judgement | undefined {
  if (passages.length === 0) return NO_EVIDENCE;
  const at = passages.findIndex((passage) => isVerbatim(claim.text, passage));
  if (at < 0) return undefined;
  return { verdict: 'supported', confidence: 0.99, reason: 'The source says it word for word.', evidence: [at] };
}

function pick(passages: Passage[], { evidence }: Judgement): Passage[] {
  return evidence.flatMap((at) => passages[at] ?? []);
}
