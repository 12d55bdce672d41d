import * as state from './state.ts';
import { factsCitedIn } from '../../document/blocks.ts';
import { type AnchoredRun, everyLine, extractMentions } from '../../facts/extraction.ts';
import { contenders, passedOver } from '../../facts/passed-over.ts';
import { differInFiguresOnly } from '../../text/figures.ts';
import { wordLimit } from '../../writer/length.ts';
import { UNUSED } from '../../writer/read-whole.ts';
import type { Context } from '../flow.ts';
import type { Delta } from './compare-bundle.ts';
import { extractFacts } from './fact-steps.ts';

export function linesPassedOver({ sources, ledger, carried, runs }: Delta): AnchoredRun[] {
  const skimmed = new Set(sources.flatMap(({ id, isSkimmed }) => (isSkimmed ? id : [])));
  const read = ledger.filter(({ id, status }) => status === 'read' && skimmed.has(id));
  return passedOver(read, carried, runs.flat());
}

/**
 * Brings in the lines that a whole reading passed over. The first change of substance has facts picked from all of
 * them, once. A new figure needs only the lines that it may now lose to, and no call.
 */
export async function recall(context: Context): Promise<state.Recalled> {
  const runs = await state.passedOver.read(context);
  if (runs.length === 0) return { mentions: [], isComplete: false };
  const [plan, brief] = [await state.plan.read(context), await state.brief.read(context)];
  const previous = (await state.previous.read(context)).report!;
  const cited = factsCitedIn(...previous.sections);
  const extracted = await extractFacts.results(context);

  const isOfSubstance =
    plan.isDue ||
    plan.frame.changed !== 'nothing' ||
    wordLimit(plan.frame.task, plan.settings) > wordLimit(previous.task, previous.settings) ||
    plan.settings.exclude?.some((name) => cited.has(name)) ||
    plan.causes.some(({ fact, before, after }) => cited.has(fact) && !differInFiguresOnly(before ?? '', after ?? '')) ||
    extracted.some(({ mentions, notices }) => notices.length > 0 || mentions.some(({ grade }) => grade === 'direct'));
  if (isOfSubstance) {
    const { mentions } = await extractMentions(context.engine.ranker, brief, runs);
    return { mentions, isComplete: true };
  }
  const { heirs } = await state.carried.read(context);
  const changed = heirs.flatMap(({ fact, mention }) => (cited.has(fact) && !mention.origin ? mention : []));
  const lines = contenders(changed, everyLine(runs, brief));
  return { mentions: lines.map((line) => ({ ...line, ...UNUSED })), isComplete: false };
}
