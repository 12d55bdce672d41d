import type { Table } from '../../stores/store.ts';
import { best, top } from '../../text/collections.ts';
import { amountLeveller } from '../../text/level-amounts.ts';
import { isEnglish } from '../../text/language.ts';
import { cosine, meanVector, toUnitLength } from '../../text/similarity.ts';
import { embedTexts, ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER } from './models/embedder.ts';
import { keptVectors } from './models/kept-embeddings.ts';
import type { Answerer } from '../answerer.ts';
import type { Ranker } from '../ranker.ts';
import type { ModelOptions } from './models/model-files.ts';
import type { ChooseModels } from './models/index.ts';
import { documentsOf, placeOf, wordsOf } from './passages.ts';

export function embeddedAnswerer(
  chooseModels: ChooseModels,
  table: Table,
  ranker: Pick<Ranker, 'query'>,
  options: ModelOptions,
): Answerer {
  return {
    async planSearch({ question, brief, tables }) {
      // Any other question would load a model, and embed examples, that the report had no use for.
      const isQuick = isEnglish(question) || !isEnglish(brief.task);
      const placed =
        tables.length > 0 && isQuick
          ? await ranker.query({ task: question, title: '', language: brief.language, topics: [] }, tables)
          : [];
      // Rows that are only looked up are among the passages.
      const queries = placed.map((all) => all.flatMap(({ grade, query }) => (grade === 'direct' ? query : [])));
      return { phrases: [], queries };
    },
    // To embed the sources anew would take seconds, so this uses only what writing the report has kept.
    async findAlike({ question, brief }, passages, limit) {
      // They were kept as the ranker read them, blind to amounts.
      const level = amountLeveller(brief.task);
      const texts = passages.map((sentences) => sentences.map(level));
      const kept = await Promise.all(
        [...(isEnglish(question) ? [ENGLISH_EMBEDDER] : []), MULTILINGUAL_EMBEDDER].map(async (model) => {
          const vectorOf = await keptVectors(model, table);
          return { model, vectors: texts.map((sentences) => sentences.flatMap((text) => vectorOf(text) ?? [])) };
        }),
      );
      const fullest = best(kept, ({ vectors }) => vectors.flat().length, 1);
      if (!fullest) return [];
      const { model, vectors } = fullest;
      const [asked] = await embedTexts([question], model, options);
      const likeness = (own: Float32Array[]): number =>
        own.length > 0 ? cosine(asked!, toUnitLength(meanVector(own))) : 0;
      return top([...passages.keys()], limit, (at) => likeness(vectors[at]!));
    },
    async reorder(question, passages) {
      const { rerank } = chooseModels(documentsOf(passages), question);
      if (!rerank) return passages;
      const scored = [];
      for (const passage of passages) {
        scored.push({ passage, score: await rerank(question, `${placeOf(passage)} › ${wordsOf(passage)}`) });
      }
      return scored.sort((a, b) => b.score - a.score).map(({ passage }) => passage);
    },
  };
}
