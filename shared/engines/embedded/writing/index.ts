import type { Ranker } from '../../ranker.ts';
import { compare } from '../compare/index.ts';
import { findSuperseded } from '../compare/superseded.ts';
import type { Scorer } from '../judge/entailment.ts';
import { blindToAmounts, type ChooseModels } from '../models/index.ts';
import { documentsOf } from '../passages.ts';
import { questionsOf } from '../questions.ts';
import { sift } from '../sift.ts';
import { queryTables, wordsInTable } from '../tables/index.ts';
import { arrange, OFF_TOPIC } from './arrange.ts';
import { extract } from './extract.ts';
import { findGaps } from './gaps.ts';
import { outline } from './outline.ts';

export function embeddedRanker(choose: ChooseModels, scorer: Scorer): Ranker {
  return {
    outline: (task) => outline(task, choose),
    extract: async (_, runs) => runs.map(extract),
    async arrange(request) {
      const { brief } = request;
      const read = sift(request.facts, [brief.task, ...questionsOf(brief).map(({ text }) => text)]);
      const [facts, proposed] = [read.map((at) => request.facts[at]!), read.map((at) => request.placements[at]!)];
      const models = blindToAmounts(choose(documentsOf(facts), brief.task), brief.task);
      const { topics, placements } = await arrange({ ...request, facts, placements: proposed }, models);
      const placed = new Map(read.map((at, place) => [at, placements[place]!]));
      return { topics, placements: request.facts.map((_, at) => placed.get(at) ?? OFF_TOPIC) };
    },
    query: (brief, tables) => queryTables(brief, tables, choose(tables.map(wordsInTable), brief.task)),
    // One set, since what counts as alike depends on all the rest.
    shortlist: async (facts) => [[...facts.keys()]],
    compare: (facts) => compare(facts, choose(documentsOf(facts)), scorer),
    findSuperseded: (sources) => findSuperseded(sources, choose),
    findGaps: (questions, statements) =>
      findGaps(questions, statements, choose(statements.length > 0 ? [statements.join(' ')] : [], questions.join(' '))),
    embedsSlowly: true,
    // The first text is a query, which may be in another language than all the rest.
    embed: (texts) => choose(texts, texts[0]).embed(texts),
  };
}
