import type { Answerer, FollowUp } from '../engines/answerer.ts';
import type { Fact, Mention } from '../facts/fact.ts';
import { type DataTable, dataTablesOf, holds } from '../facts/tables/data-table.ts';
import { resultMentions } from '../facts/tables/result-mentions.ts';
import { tableView } from '../facts/tables/table-view.ts';
import { unique } from '../text/collections.ts';
import { asCitable, type Citable, citablePassages, type SourceWithText } from './citable.ts';
import { search, tokensOf, within, withNeighbours, withRivals } from './find-passages.ts';

const TOKENS = { passages: 7000, results: 2500 };
const MOST = { titles: 40, tables: 6, phrases: 10, queriesATable: 4 };

export interface Holdings {
  sources: SourceWithText[];
  facts: Fact[];
}

interface Gathered {
  /** What the writer is shown, the likeliest first. */
  shown: Citable[];
  /** Every passage, which is searched again for whatever the answer says is not stated. */
  passages: Citable[];
}

interface SourceTable {
  source: SourceWithText;
  table: DataTable;
}

/** The evidence for an answer, in at most one call. Sources that are short and hold no table are shown whole. */
export async function gather(followUp: FollowUp, { sources, facts }: Holdings, answerer: Answerer): Promise<Gathered> {
  const { question } = followUp;
  const passages = citablePassages(sources, facts, [question]);
  const first = search(passages, [question]);
  const fitsWhole = tokensOf(passages) <= TOKENS.passages;
  if (fitsWhole && sources.every((source) => dataTablesOf(source).length === 0))
    return { shown: unique([...first, ...passages]), passages };

  const { phrases, results } = await planAndQuery(followUp, sources, first, answerer);
  const found = withNeighbours(search(passages, [question, ...phrases.slice(0, MOST.phrases)]), passages);
  const chosen = fitsWhole ? unique([...found, ...passages]) : withRivals(within(TOKENS.passages, found), passages);
  return { shown: [...within(TOKENS.results, asCitable(results, sources, passages.length)), ...chosen], passages };
}

/** What the answerer would search for, and the results of the queries that it asks of the likeliest tables. */
export async function planAndQuery(
  followUp: FollowUp,
  sources: SourceWithText[],
  first: Citable[],
  answerer: Answerer,
): Promise<{ phrases: string[]; results: Mention[] }> {
  const { question } = followUp;
  const tables = likeliestTables(sources, first);
  const { phrases, queries } = await answerer.planSearch({
    ...followUp,
    titles: unique([...first.map(({ view }) => view.source), ...sources].map(({ title }) => title)).slice(
      0,
      MOST.titles,
    ),
    tables: tables.map(({ source, table }) => tableView(table, source, question, [])),
  });
  const results = tables.flatMap(({ source, table }, at) =>
    (queries[at] ?? []).slice(0, MOST.queriesATable).flatMap((query) => resultMentions(source, table, query)),
  );
  return { phrases, results };
}

/** First those whose rows match the question best. */
function likeliestTables(sources: SourceWithText[], found: Citable[]): SourceTable[] {
  const tables = sources.flatMap((source) => dataTablesOf(source).map((table) => ({ source, table })));
  const matching = found.flatMap(({ mention }) =>
    tables.filter(({ source, table }) => source.id === mention.source && holds(table, mention.anchors[0]!)),
  );
  return unique([...matching, ...tables]).slice(0, MOST.tables);
}
