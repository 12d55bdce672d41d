import * as state from './state.ts';
import type { Engine } from '../../engines/engine.ts';
import { type AnchoredRun, everyLine, extractMentions, runTokens } from '../../facts/extraction.ts';
import { sum } from '../../text/collections.ts';
import { planRequest, proseWords } from '../../writer/plan-report.ts';
import { readWhole, type WholeReading } from '../../writer/read-whole.ts';
import type { Context, SingleStep } from '../flow.ts';
import type { BundleComparison, Delta } from './compare-bundle.ts';
import { queryTables } from './fact-steps.ts';
import { recall } from './recall.ts';

/** Whether the editor is to read the bundle whole, in place of extraction. */
export function fitsOneReading(
  { task, settings }: BundleComparison,
  { previous, runs }: Delta,
  { composer }: Engine,
): boolean {
  if (!composer || previous || settings.refine) return false;
  return composer.readsWhole({ sourceTokens: sum(runs.flat().map(runTokens)), words: proseWords(task, settings) });
}

/** Comes after the tables are queried, so that the editor has their results, and after an update's extraction. */
export const readWholeStep: SingleStep = {
  kind: 'single',
  name: 'read-whole',
  label: 'Reading and writing',
  async run(context) {
    const runs = await state.whole.read(context);
    await state.reading.write(context, runs.length > 0 ? await read(runs, context) : null);
    await state.recalled.write(context, await recall(context));
  },
};

async function read(runs: AnchoredRun[], context: Context): Promise<WholeReading> {
  const { composer, ranker } = context.engine;
  const [plan, brief] = [await state.plan.read(context), await state.brief.read(context)];
  const results = (await queryTables.results(context)).flat();
  const lines = [...everyLine(runs, brief), ...results];
  const reading = await readWhole(lines, plan.sources, planRequest({ ...plan, previous: undefined }), composer!);
  if (reading) return reading;

  // The model is too small for that, so it picks the facts in parts after all.
  const { mentions, notices } = await extractMentions(ranker, brief, runs);
  return { mentions: [...mentions, ...results], notices };
}
