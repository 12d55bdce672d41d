import { checkFigures } from '../../check/check-claims.ts';
import type { FaultedClaim, Judge, Judgement, SecondLook } from '../../engines/judge.ts';
import { checkQuantities, unsupportedQuantities } from '../../text/quantities/index.ts';
import type { JudgedClaim } from '../audit.ts';
import { namedBy, quoteInSetting } from '../grounds.ts';
import { isQuoted } from '../passages.ts';
import { asClaim, isAuthors, restingOn } from '../protocols/default-claims.ts';
import { withGap } from '../protocols/protocol.ts';
import type { FlagCase } from './find.ts';

const MET = 0.85;
/** Low enough to keep the claim on the review list. */
const QUIBBLED = 0.6;
/** A model's 3 of 5. */
const HESITANT = 0.7;

/**
 * The judge reads few passages, and is strict enough for a writer, who can reword a sentence for nothing. Before an
 * audit accuses an author, it reads on and asks whether the objection still holds, and whether it matters.
 */
export async function judgeFlags(judge: Judge, cases: FlagCase[]): Promise<JudgedClaim[]> {
  const looks = await judge.lookAgain!(cases.map(asFaulted));
  return cases.map((item, at) => afterLook(item, looks[at]!));
}

function asFaulted({ claim, citedSources, references, example, passages }: FlagCase): FaultedClaim {
  return {
    ...asClaim({ claim, passages }),
    problem: claim.verdict === 'supported' ? 'The cited passages do not give it.' : claim.reason,
    references,
    example,
    cited: passages.filter(({ source }) => citedSources.includes(source)).length,
  };
}

function afterLook(item: FlagCase, look: SecondLook): JudgedClaim {
  const { claim } = item;
  if (claim.verdict === 'supported' && look.objection !== 'met') return claim;
  if (look.objection === 'stands') return inDoubtIfSlight(objectedTo(item, look));
  // Wording may be waived, but not a missing main point. Where that was a figure, code sees if it is now found.
  if (look.objection === 'minor' && claim.verdict === 'unsupported' && claim.figures.length === 0) return claim;
  // What a source denies can only be supposed.
  if (claim.conflict && (look.objection !== 'own' || look.assumed.length === 0)) return claim;
  return clearedIfFiguresHold(item, look);
}

/** The model has withdrawn its objection. The flag goes if code bears out the claim's figures. */
function clearedIfFiguresHold(item: FlagCase, look: SecondLook): JudgedClaim {
  const { claim, references, passages } = item;
  const { objection, reason, evidence, derivations = [] } = look;
  const confidence = objection === 'minor' ? QUIBBLED : MET;
  const passed: Judgement = { verdict: 'supported', confidence, reason, evidence, derivations };
  const named = namedBy(passed, passages).map(({ text }) => text);
  if (named.length === 0 && !isAuthors(claim) && objection !== 'own') return claim;

  const supposed = objection === 'own' ? supposedIn(item, look.assumed) : [];
  const lacked = unsupportedQuantities(claim.text, [...named, ...supposed], { derivations });
  const figures = claim.figures.filter((figure) => lacked.some(({ text }) => text === figure.text));
  if (figures.length > 0) {
    const lack = `The evidence does not give ${figures.map(({ text }) => text).join(', ')}.`;
    return { ...objectedTo(item, { reason: lack, evidence: [] }), figures };
  }
  const asked = asClaim({ claim, passages });
  const judgement = checkFigures({ ...asked, evidence: [...asked.evidence, ...references, ...supposed] }, passed);
  return judgement.verdict === 'supported' ? cleared(item, look, judgement) : claim;
}

/** What a worked example may take as given: the assumptions that the report does state, and its earlier steps. */
function supposedIn({ claim, example }: FlagCase, assumed: string[]): string[] {
  const lines = [claim.text, ...(claim.setting ?? []), ...example];
  const stated = assumed.flatMap((figure) =>
    checkQuantities(figure, lines).flatMap(({ status, quantity }) => (status === 'stated' ? quantity.text : [])),
  );
  return stated.length > 0 ? [...stated, ...example] : [];
}

function cleared(item: FlagCase, { objection }: SecondLook, judgement: Judgement): JudgedClaim {
  const { citedSources, missing, passages } = item;
  // Only full support clears a wrong citation, and loose wording casts no doubt on that fault.
  if (objection !== 'met' && item.claim.misattributed) return { ...item.claim, verdict: 'supported', figures: [] };
  const claim: JudgedClaim =
    objection === 'own' && item.claim.kind !== 'gap' ? { ...item.claim, kind: 'assessment' } : item.claim;
  const restsElsewhere =
    !isAuthors(claim) && namedBy(judgement, passages).every(({ source }) => !citedSources.includes(source));
  return restingOn({ claim, missing }, { judgement, passages }, restsElsewhere);
}

/** The first objection may have been met in part, so the later one replaces it, and brings the quotes that show it. */
function objectedTo(
  { claim, missing, passages }: FlagCase,
  { reason, evidence }: Pick<SecondLook, 'reason' | 'evidence'>,
): JudgedClaim {
  if (!reason) return claim;
  // The quotes of a misattributed claim say which source to cite.
  const fresh = claim.misattributed ? [] : evidence.filter((at) => !isQuoted(passages[at]!, claim.evidence));
  const quotes = fresh.map((at) => quoteInSetting(`${claim.text} ${reason}`, passages[at]!));
  return { ...claim, reason: withGap(missing, reason), evidence: [...claim.evidence, ...quotes] };
}

/** Where the first look hesitated over a missing detail, a second reader objects only half the time. A person should decide. */
function inDoubtIfSlight(claim: JudgedClaim): JudgedClaim {
  const { verdict, confidence, misattributed, figures } = claim;
  const isSlight = verdict === 'partial' && confidence <= HESITANT && !misattributed && figures.length === 0;
  return isSlight ? { ...claim, confidence: Math.min(confidence, QUIBBLED), doubtful: true } : claim;
}
