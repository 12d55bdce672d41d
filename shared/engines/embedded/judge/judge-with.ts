import { setImmediate } from 'node:timers/promises';
import { unique } from '../../../text/collections.ts';
import type { Claim, Judge, Judgement } from '../../judge.ts';
import { CONVINCED, type Odds, type Scorer } from './entailment.ts';
import { mythObjection } from './myths.ts';
import { type Objection, objectionToRival, SAME_POINT } from './objection.ts';
import { observe, survey, type Survey } from './observe.ts';
import { judgeOpinion } from './opinion.ts';
import { sentencesOf } from './premise.ts';
import { counterpartOf } from './rivals.ts';
import { bannerIn, isOfThePresent, ofOwnSubject } from './setting.ts';
import { decide, type Weights } from './verdict.ts';

const NOTHING_TO_READ: Judgement = {
  verdict: 'unsupported',
  confidence: 0.99,
  reason: 'There is no evidence.',
  evidence: [],
};
/** What the model mostly says of a claim that it could not have saved. */
const UNREAD: Odds = { entailment: -3, contradiction: 0 };
/** About the most that the model's inner states add to a claim's log odds. */
const MOST_SHIFT = 1;
const AGAINST_ITS_SETTING = 0.7;

interface JudgeParts {
  /** Without it, all the grounds that an opinion gives are taken for findings. */
  sort?: Judge['sort'];
  signal?: AbortSignal;
}

export function judgeWith(score: Scorer, weights: Weights, { sort, signal }: JudgeParts = {}): Judge['claims'] {
  // Many claims stand under one heading.
  const scores = new Map<string, ReturnType<Scorer>>();
  const scoreOnce: Scorer = (line, denial) =>
    scores.get(line + denial) ?? scores.set(line + denial, score(line, denial)).get(line + denial)!;

  async function judge(claim: Claim): Promise<Judgement> {
    const seen = survey(claim);
    if (!seen) return NOTHING_TO_READ;
    const observation = isSettled(seen, weights) ? { ...seen, ...UNREAD } : await observe(seen, score);
    const judgement = decide(observation, weights);
    if (judgement.verdict !== 'supported') return (await misquotation(claim, seen)) ?? judgement;

    const closest = observation.premise[0]!;
    const passage = claim.evidence[closest.passage]!;
    const banner = isOfThePresent(claim) && bannerIn(passage);
    if (banner) {
      // A source that is in force may say the same. The others are blanked, so that each passage keeps its index.
      const current = await judge({ ...claim, evidence: claim.evidence.map((text) => (bannerIn(text) ? '' : text)) });
      const reason = `Its source is no longer in force: "${banner}".`;
      return current.verdict === 'supported' ? current : refusal(judgement, { reason, weight: 'conflict' });
    }
    const myth = await mythObjection(
      `${claim.context ?? ''} ${claim.text}`,
      closest,
      sentencesOf([passage]),
      scoreOnce,
    );
    return myth ? refusal(judgement, myth) : judgement;
  }

  /** A figure that the evidence lacks is plainly wrong if the evidence's own, put in its place, makes the claim hold. */
  async function misquotation(claim: Claim, seen: Survey): Promise<Judgement | undefined> {
    if (seen.lacked.some(({ rival }) => rival)) return undefined;
    const counterpart = counterpartOf(seen, ofOwnSubject(claim, sentencesOf(claim.evidence)));
    const corrected = counterpart && survey({ ...claim, text: counterpart.corrected });
    if (!corrected || isSettled(corrected, weights)) return undefined;
    const { verdict, evidence } = decide(await observe(corrected, score), weights);
    if (verdict !== 'supported') return undefined;
    const { figure, rival, passage } = counterpart;
    return {
      verdict: 'unsupported',
      ...objectionToRival(figure, rival),
      evidence: unique([passage, ...evidence]),
      conflict: true,
      figures: [{ text: figure.text, rival }],
    };
  }

  return async (claims) => {
    const judgements: Judgement[] = [];
    for (const claim of claims) {
      // The model runs on this thread, so Ctrl-C and the progress display get their turn only between claims.
      await setImmediate();
      signal?.throwIfAborted();
      judgements.push(await (claim.kind ? judgeOpinion(claim, judge, sort) : judge(claim)));
    }
    return judgements;
  };
}

/** The evidence has the claim, and its setting takes it back. */
function refusal({ evidence }: Judgement, { reason, weight }: Objection): Judgement {
  return weight === 'conflict'
    ? { verdict: 'unsupported', confidence: AGAINST_ITS_SETTING, reason, evidence, conflict: true }
    : { verdict: 'partial', confidence: 0.5, reason, evidence, unconfirmed: true };
}

/** The model takes most of an audit's time, so it is not asked if it could neither save the claim nor show a conflict. */
function isSettled(seen: Survey, weights: Weights): boolean {
  const supported = { ...weights.supported, bias: weights.supported.bias! + MOST_SHIFT };
  const { verdict, conflict } = decide({ ...seen, ...CONVINCED }, { ...weights, supported });
  return verdict !== 'supported' && (conflict || seen.closeness < SAME_POINT);
}
