import pLimit from 'p-limit';
import { answerQuestion } from '../ask/answer-question.ts';
import type { Answer } from '../ask/answer.ts';
import type { Commission } from '../engines/composer.ts';
import type { Usage } from '../engines/usage.ts';
import { InputError } from '../errors.ts';
import { contentKey, getContent, readManifest } from '../facts/editions.ts';
import { mayAssess } from '../facts/report.ts';
import { readShards } from '../facts/shards.ts';
import { sourceSchema } from '../sources/source.ts';
import { memoryTable } from '../stores/memory.ts';
import { STORE_CONCURRENCY } from '../stores/store.ts';
import { publishedIn } from './editions.ts';
import { localEngine, type RunOptions } from './local-run.ts';

const MOST_QUESTION_CHARACTERS = 2000;

export interface QuestionOptions extends RunOptions {
  /** By default the latest. */
  edition?: number;
}

export interface AskResult extends Answer {
  edition: number;
  run: Usage;
}

/** Answers a question from the sources that a report's edition has stored. It writes nothing. */
export async function ask(out: string, question: string, options: QuestionOptions = {}): Promise<AskResult> {
  if (!question.trim()) throw new InputError('The question is empty.');
  if (question.length > MOST_QUESTION_CHARACTERS) {
    throw new InputError(`A question may have ${MOST_QUESTION_CHARACTERS} characters. For more, write a report.`);
  }
  const stores = await publishedIn(out);
  const { edition, shards, publishedAt } = await readManifest(stores, options.edition ?? stores.latest);
  const report = await readShards(stores.table, shards);
  const stored = async (hash: string): Promise<string> => (await getContent(stores, contentKey(hash))).toString();
  const sources = await pLimit(STORE_CONCURRENCY).map(report.sources, async (source) => {
    const parts = source.partsHash ? sourceSchema.shape.parts.parse(JSON.parse(await stored(source.partsHash))) : [];
    return { ...source, text: await stored(source.textHash), parts };
  });
  const { task, language, asOf = publishedAt.slice(0, 10), settings, facts } = report;
  const brief: Commission = { task, language, asOf, analysis: mayAssess(settings, report) };

  // It reads the report's cache, and adds nothing to it.
  const engine = await localEngine(options, { ...memoryTable(), getMany: (keys) => stores.table.getMany(keys) });
  const progress = { step: 'ask', label: 'Answering', total: 1 };
  options.onProgress?.({ ...progress, done: 0 });
  const answer = await answerQuestion({ question, brief }, { sources, facts }, engine);
  options.signal?.throwIfAborted();
  options.onProgress?.({ ...progress, done: 1 });
  return { ...answer, edition, run: engine.takeUsage() };
}
