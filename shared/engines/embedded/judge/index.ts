import type { AuditTasks, Judgement } from '../../audit-tasks.ts';
import { loadScorer, type Scorer } from './entailment.ts';
import { FITTED } from './fitted.ts';
import { judgeClaim } from './judge.ts';
import type { ModelOptions } from './model-files.ts';

/** Mean balanced accuracy, in percent, on labelled claims that the weights were not fitted on. */
export const MEASURED_ACCURACY = FITTED.accuracy;

/** The model is loaded when a claim first needs it. */
export function embeddedJudge(options: ModelOptions): AuditTasks['judge'] {
  let scorer: Promise<Scorer> | undefined;
  const score: Scorer = async (premise, claim) => (await (scorer ??= loadScorer(options)))(premise, claim);
  return async (claims) => {
    const judgements: Judgement[] = [];
    for (const claim of claims) {
      options.signal.throwIfAborted();
      judgements.push(await judgeClaim(claim, score, FITTED));
    }
    return judgements;
  };
}
