import { checkClaims } from '../../check/check-claims.ts';
import type { Engine } from '../../engines/engine.ts';
import type { Claim, Judgement } from '../../engines/judge.ts';
import { unique } from '../../text/collections.ts';
import { isMoneyOrShare, unsupportedQuantities } from '../../text/quantities/index.ts';
import { figuresFrom } from '../better-source.ts';
import type { JudgedClaim, ReportClaim } from '../audit.ts';
import { groundsOf, namedBy } from '../grounds.ts';
import type { EvidencePassage } from '../passages.ts';
import { isVerbatim } from '../verbatim.ts';
import { type ClaimCase, hasSupport, judgedClaim, judgeOpen, NO_EVIDENCE } from './protocol.ts';

/** Less confident support from a suspect citation is compared with the other sources'. */
const CONFIDENT = 0.95;
/** How many passages of the other sources go with the cited ones, for an assessment's facts. */
const OTHER_PASSAGES = 3;
const JUDGED_AS = { finding: undefined, calculation: undefined, assessment: 'opinion', gap: 'gap' } as const;

/** A claim, and the passages to judge it by. */
interface PassageCheck {
  claim: ReportClaim;
  passages: EvidencePassage[];
}

/** A check that was not worth making has no passages. */
interface CheckResult {
  judgement: Judgement;
  passages: EvidencePassage[];
}

/** Each claim is judged by what it cites, and by the other sources only if that falls short. */
export async function judgeClaims(engine: Engine, cases: ClaimCase[]): Promise<JudgedClaim[]> {
  const byCited = await runChecks(engine, await Promise.all(cases.map((item) => citedCheck(engine, item))));
  const widerChecks = cases.map((item, index) => widerCheck(engine, item, byCited[index]!));
  const byWider = await runChecks(engine, await Promise.all(widerChecks));
  return cases.map((item, index) => decide(item, byCited[index]!, byWider[index]!));
}

/** An assessment or a gap is the author's own, so it needs no support and any source may give its facts. */
export function isAuthors({ kind }: ReportClaim): boolean {
  return JUDGED_AS[kind] !== undefined;
}

/** Where another source has the claim word for word, only support or a conflict in the cited ones changes the outcome. */
async function citedCheck(engine: Engine, { claim, evidence, wider }: ClaimCase): Promise<PassageCheck | undefined> {
  if (isAuthors(claim)) {
    return { claim, passages: [...evidence, ...wider.slice(0, evidence.length > 0 ? OTHER_PASSAGES : undefined)] };
  }
  const check = { claim, passages: evidence };
  const isQuoted = wider.some((passage) => isVerbatim(claim, passage));
  return isQuoted ? unlessHopeless(engine, check, 'partial') : check;
}

async function widerCheck(engine: Engine, item: ClaimCase, byCited: CheckResult): Promise<PassageCheck | undefined> {
  const { claim, evidence, wider, suspect } = item;
  const { verdict, confidence, conflict } = byCited.judgement;
  const isUpheld = verdict === 'supported' && (!suspect || confidence >= CONFIDENT);
  // If the very source that it cites says otherwise, what others say cannot save it.
  const isRefuted = conflict && !claim.inherited;
  if (isAuthors(claim) || isUpheld || isRefuted || verdict === 'unjudged' || wider.length === 0) return undefined;
  const check = { claim, passages: [...wider, ...(verdict === 'partial' ? namedBy(byCited.judgement, evidence) : [])] };
  // With no citation of its own, or none that can be read, this is the first time that the claim is judged.
  if (evidence.length === 0 || claim.inherited) return check;
  return unlessHopeless(engine, check, verdict === 'unsupported' ? 'partial' : 'supported');
}

async function unlessHopeless(
  engine: Engine,
  check: PassageCheck,
  least: 'supported' | 'partial',
): Promise<PassageCheck | undefined> {
  const isHopeless = !settleByCode(check) && (await engine.judge.maySupport?.(asClaim(check), least)) === false;
  return isHopeless ? undefined : check;
}

function decide(item: ClaimCase, byCited: CheckResult, byWider: CheckResult): JudgedClaim {
  const isUpheld = isBetter(item.claim, byWider, byCited.judgement);
  const isFirstLook = item.evidence.length === 0 && !isAuthors(item.claim);
  const isOpen = byWider.judgement.verdict === 'unjudged' && !hasSupport(byCited.judgement);
  const result = isUpheld || isFirstLook || isOpen ? byWider : byCited;
  const grounds = namedBy(result.judgement, result.passages);
  const isElsewhere = grounds.every(({ source }) => !item.citedSources.includes(source));
  if (isElsewhere && result.judgement.verdict === 'supported' && borrowsFigure(item, grounds))
    return restingOn({ ...item, claim: { ...item.claim, kind: 'finding' } }, result, true);
  return restingOn(item, result, isUpheld && isElsewhere);
}

/** An opinion may rest on any source. But a sum or a share that it cites to one must not be another's. */
function borrowsFigure(item: ClaimCase, grounds: EvidencePassage[]): boolean {
  const { claim, evidence } = item;
  if (claim.kind !== 'assessment' || claim.marks.length === 0 || evidence.length === 0) return false;
  return figuresFrom(grounds, item).some(isMoneyOrShare);
}

/** The claim with this verdict. `restsElsewhere` is whether all its support is from sources that it does not cite. */
export function restingOn(
  item: Pick<ClaimCase, 'claim' | 'missing'>,
  { judgement, passages }: CheckResult,
  restsElsewhere: boolean,
): JudgedClaim {
  const { derivations = [] } = judgement;
  const kind = item.claim.kind === 'finding' && derivations.length > 0 ? 'calculation' : item.claim.kind;
  const finding = { ...groundsOf(item.claim.text, judgement, passages), kind, derivations };
  if (restsElsewhere && item.claim.inherited) {
    // The paragraph's citation was not given for this sentence after all.
    const claim = { ...item.claim, citedRefs: [], citedEntries: [], inherited: false };
    return judgedClaim({ claim }, judgement, { ...finding, misattributed: false });
  }
  const misattributed = restsElsewhere && item.claim.citedRefs.length > 0 && item.missing !== 'unreadable';
  return judgedClaim(item, judgement, { ...finding, misattributed });
}

/** Whether the other sources do more for a claim than the cited ones. */
function isBetter({ text }: ReportClaim, { judgement, passages }: CheckResult, byCited: Judgement): boolean {
  if (judgement.verdict === 'partial') return byCited.verdict === 'unsupported' && !byCited.conflict;
  if (judgement.verdict !== 'supported') return false;
  if (byCited.verdict === 'supported') return judgement.confidence > byCited.confidence;
  const grounds = namedBy(judgement, passages).map((passage) => passage.text);
  return !byCited.conflict || unsupportedQuantities(text, grounds).length === 0;
}

async function runChecks(engine: Engine, checks: (PassageCheck | undefined)[]): Promise<CheckResult[]> {
  const judgements = await judgeOpen(
    checks,
    (check) => (check ? settleByCode(check) : NO_EVIDENCE),
    (open) =>
      checkClaims(
        engine.judge,
        open.map((check) => asClaim(check!)),
      ),
  );
  return judgements.map((judgement, index) => {
    const { claim, passages = [] } = checks[index] ?? {};
    // Support must rest on a passage that was found in a source, whatever the engine says.
    const isBaseless = hasSupport(judgement) && !isAuthors(claim!) && namedBy(judgement, passages).length === 0;
    const reason = 'The judge named no passage.';
    return {
      passages,
      judgement: isBaseless ? { verdict: 'unjudged', confidence: 0, reason, evidence: [] } : judgement,
    };
  });
}

export function asClaim({ claim: { text, kind, marks, setting = [] }, passages }: PassageCheck): Claim {
  return {
    // The reference list says who wrote a work, and its passages seldom do.
    text: marks.reduce((words, { authors }) => (authors ? words.replace(authors, 'the source') : words), text),
    kind: JUDGED_AS[kind],
    context: unique(setting).join(' › ') || undefined,
    evidence: passages.map((passage) => passage.text),
  };
}

function settleByCode({ claim, passages }: PassageCheck): Judgement | undefined {
  if (passages.length === 0 && !isAuthors(claim)) return NO_EVIDENCE;
  const at = passages.findIndex((passage) => isVerbatim(claim, passage));
  if (at < 0) return undefined;
  return { verdict: 'supported', confidence: 0.99, reason: 'The source says it word for word.', evidence: [at] };
}
