import type { Commission } from './composer.ts';
import type { FactView } from './fact-view.ts';
import type { Query, TableView } from './table-query.ts';

/** A reader's question about a report. */
export interface FollowUp {
  question: string;
  /** The report's own, which says what "they" or "the plan" may mean. */
  brief: Commission;
}

export interface SearchRequest extends FollowUp {
  /** The sources' titles, which show their subjects and languages. */
  titles: string[];
  tables: TableView[];
}

export interface SearchPlan {
  /** Words that a passage which holds the answer might use. Each phrase is searched for on its own. */
  phrases: string[];
  /** What to work out from each table. */
  queries: Query[][];
}

/** With a composer's markers. */
export interface DraftAnswer {
  /** The first is the answer itself. None if the passages do not say. */
  sentences: string[];
  /** The first again, closer to the sources' words, in case it fails a check. There is no call to spare for repair. */
  standby: string;
}

/** Helps to answer a follow-up. It only proposes: code searches, runs the queries and checks the sentences. */
export interface Answerer {
  planSearch(request: SearchRequest): Promise<SearchPlan>;
  /** Indexes of the passages, each given as its sentences, that are nearest in meaning. The nearest come first. */
  findAlike?(followUp: FollowUp, passages: string[][], limit: number): Promise<number[]>;
  /** The passages that a search found, in a better order. */
  reorder?(question: string, passages: FactView[]): Promise<FactView[]>;
  /** Without it, passages are the answer. */
  answer?(followUp: FollowUp, passages: FactView[]): Promise<DraftAnswer>;
}
