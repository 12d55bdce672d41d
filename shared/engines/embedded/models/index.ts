import type { Table } from '../../../stores/store.ts';
import { sum } from '../../../text/collections.ts';
import { isEnglish } from '../../../text/language.ts';
import { amountLeveller } from '../../../text/level-amounts.ts';
import { type Align, localAligner } from './aligner.ts';
import { ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER, type Embed } from './embedder.ts';
import { keptEmbeddings } from './kept-embeddings.ts';
import type { ModelOptions } from './model-files.ts';
import { localReranker, type Rerank } from './reranker.ts';

export interface TextModels {
  embed: Embed;
  /** Only for English. */
  rerank?: Rerank;
  /** Only for other languages. */
  align?: Align;
}

/** The models that can read a task together with these documents. */
export type ChooseModels = (documents: string[], task?: string) => TextModels;

/** A stray foreign page is not worth ranking all the rest with the weaker and slower model. */
const FOREIGN_SHARE = 0.1;

/** Nothing is downloaded or loaded until a text needs it. */
export function textModels(options: ModelOptions, table: Table): ChooseModels {
  const english = { embed: keptEmbeddings(ENGLISH_EMBEDDER, options, table), rerank: localReranker(options) };
  const multilingual = {
    embed: keptEmbeddings(MULTILINGUAL_EMBEDDER, options, table),
    align: localAligner(MULTILINGUAL_EMBEDDER, options),
  };
  const size = (texts: string[]): number => sum(texts.map((text) => Buffer.byteLength(text)));
  return (documents, task = '') => {
    const foreign = documents.filter((text) => !isEnglish(text));
    return isEnglish(task) && size(foreign) <= FOREIGN_SHARE * size(documents) ? english : multilingual;
  };
}

/** A passage answers a question as well whatever its amounts are, so that a new price does not reshuffle a report. */
export function blindToAmounts({ embed, rerank, align }: TextModels, task: string): TextModels {
  const level = amountLeveller(task);
  return {
    embed: (texts) => embed(texts.map(level)),
    rerank: rerank && ((question, passage) => rerank(question, level(passage))),
    align: align && ((question, passages) => align(question, passages.map(level))),
  };
}
