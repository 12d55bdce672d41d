import { sentencesOf } from '../../document/tree.ts';
import { runTokens } from '../../facts/extraction.ts';
import { unaskedTables } from '../../facts/tables/ask-tables.ts';
import { sum, unique } from '../../text/collections.ts';
import { wordLimit } from '../../writer/length.ts';
import { intakeSteps } from '../intake.ts';
import { runLocally } from '../run-locally.ts';
import { compareBundle, findDelta } from './compare-bundle.ts';
import { fetchWatched } from './fetch-step.ts';
import { type ReportContext, reportOptionsSchema } from './options.ts';
import { fitsOneReading } from './read-step.ts';
import { linesPassedOver } from './recall.ts';

// Typical of the benchmark's model-answered runs. What extraction reads is counted; the rest follows from these.
const INSTRUCTION_TOKENS = 900;
const SOURCE_TOKENS_A_FACT = 180;
const OUTPUT_TOKENS_A_FACT = 8;
const WORDS_A_FACT = 20;
const TOKENS_A_SENTENCE = 45;
const LARGE_TABLE = { inputTokens: 1500, outputTokens: 400, facts: 20 };
const FACTS_A_SECTION = 25;
const SENTENCES_IN_A_REPORT = 60;

interface Forecast {
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

/** What a run would ask of each role's model if nothing were cached. It makes no call and writes nothing. */
export async function estimateReport(context: ReportContext): Promise<Record<'extract' | 'draft' | 'judge', Forecast>> {
  const intake = {
    name: 'intake',
    options: reportOptionsSchema,
    steps: [...intakeSteps, ...fetchWatched],
    result: async () => undefined,
  };
  // What it fetches is not remembered.
  await runLocally(intake, { ...context, blobs: { ...context.blobs, put: async () => undefined } }, { concurrency: 4 });
  const bundle = await compareBundle(context);
  const delta = bundle.unchanged ? undefined : await findDelta(context, bundle);

  const due = delta?.runs ?? [];
  // Whether new lines are of substance shows only once they are read, so it is assumed.
  const mayRecall = due.length > 0 || delta?.carried.causes.some(({ after }) => after === null);
  const recalled = delta && mayRecall ? linesPassedOver(delta) : [];
  const items = recalled.length > 0 ? [...due, recalled] : due;
  const read = sum(items.flat().map(runTokens));
  const sources = delta?.ledger.filter(({ status }) => status === 'read') ?? [];
  const tables = delta ? unaskedTables(sources, delta.carried, false).filter(({ isWanted }) => isWanted).length : 0;
  const found = sum(due.flat().map(runTokens)) / SOURCE_TOKENS_A_FACT;
  const touched = new Set(delta?.carried.causes.map(({ fact }) => fact));
  const stale = (delta?.previous?.sections ?? []).flatMap((section) =>
    sentencesOf(section).flatMap(({ facts }) => (facts.some((id) => touched.has(id)) ? section.id : [])),
  );
  const stated = Math.min(found + tables * LARGE_TABLE.facts, wordLimit(bundle.task, bundle.settings) / WORDS_A_FACT);
  const written = (stated + stale.length) * TOKENS_A_SENTENCE;
  const sections = Math.max(unique(stale).length, Math.ceil(stated / FACTS_A_SECTION));
  const calls = sections + (delta && !delta.previous ? 5 : 0);
  if (delta && fitsOneReading(bundle, delta, context.engine)) {
    const sentences = Math.min(
      read / TOKENS_A_SENTENCE + tables * LARGE_TABLE.facts,
      wordLimit(bundle.task, bundle.settings) / WORDS_A_FACT,
      SENTENCES_IN_A_REPORT,
    );
    return {
      extract: forecast(Math.sign(tables), tables * LARGE_TABLE.inputTokens, tables * LARGE_TABLE.outputTokens),
      draft: forecast(2, read * 1.2, sentences * TOKENS_A_SENTENCE),
      judge: forecast(1 + Math.ceil(sentences / FACTS_A_SECTION), 3 * sentences * TOKENS_A_SENTENCE, 8 * sentences),
    };
  }
  // The editor of an update reads the whole report.
  const revisited = written > 0 ? sentencesOf(...(delta?.previous?.sections ?? [])).length * TOKENS_A_SENTENCE : 0;
  const passes = bundle.settings.refine ? 2 : 1;
  return {
    extract: forecast(
      items.length * passes + Math.sign(tables),
      read * (passes === 2 ? 1.5 : 1.1) + tables * LARGE_TABLE.inputTokens,
      found * OUTPUT_TOKENS_A_FACT * passes + tables * LARGE_TABLE.outputTokens,
    ),
    draft: forecast(calls, 2 * written + revisited, 0.9 * written),
    judge: forecast(calls, 2 * written, 0.05 * written),
  };
}

function forecast(calls: number, inputTokens: number, outputTokens: number): Forecast {
  return {
    calls,
    inputTokens: Math.round(inputTokens + calls * INSTRUCTION_TOKENS),
    outputTokens: Math.round(outputTokens),
  };
}
