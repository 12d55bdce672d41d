import type { Composer } from '../../composer.ts';
import type { Ranker } from '../../ranker.ts';
import type { Model, Prompt } from '../model.ts';
import { QUERY_TABLES, queryTables } from '../tables/query-tables.ts';
import { compare, COMPARE } from './compare.ts';
import { draft, DRAFT } from './draft.ts';
import { extract, EXTRACT } from './extract.ts';
import { FIND_GAPS, findGaps } from './find-gaps.ts';
import { FIND_SUPERSEDED, findSuperseded } from './find-superseded.ts';
import { label, LABEL } from './label.ts';
import { mend, MEND } from './mend.ts';
import { outline, OUTLINE } from './outline.ts';
import { plan, PLAN, PLAN_AND_WRITE } from './plan.ts';
import { READ_AND_WRITE, readAndWrite, readsWhole } from './read-and-write.ts';
import { revise, REVISE } from './revise.ts';
import { revisit, REVISIT } from './revisit.ts';
import { shortlist } from './shortlist.ts';
import { summarise, SUMMARISE } from './summarise.ts';
import { TRACE_CHANGES, traceChanges } from './trace-changes.ts';

export const WRITING_PROMPTS: Prompt<unknown>[] = [
  OUTLINE,
  READ_AND_WRITE,
  PLAN_AND_WRITE,
  PLAN,
  EXTRACT,
  QUERY_TABLES,
  LABEL,
  COMPARE,
  DRAFT,
  REVISE,
  REVISIT,
  MEND,
  TRACE_CHANGES,
  SUMMARISE,
  FIND_SUPERSEDED,
  FIND_GAPS,
];

export function modelRanker(model: Model): Ranker {
  return {
    outline: (task, wishes) => outline(model, task, wishes),
    extract: (brief, runs) => extract(model, brief, runs),
    query: (brief, tables) => queryTables(model, brief, tables),
    label: (brief, facts) => label(model, brief, facts),
    // Extraction has already placed each fact, and the plan will make the sections.
    arrange: async ({ brief, placements }) => ({ topics: brief.topics, placements }),
    shortlist: async (facts) => shortlist(facts),
    compare: (facts) => compare(model, facts),
    findSuperseded: (sources) => findSuperseded(model, sources),
    findGaps: (questions, statements) => findGaps(model, questions, statements),
    embed: (texts) => model.embed(texts),
  };
}

export function modelComposer(model: Model): Composer {
  return {
    plan: (request) => plan(model, request),
    readsWhole: ({ sourceTokens, words }) => readsWhole(model, sourceTokens, words),
    readAndWrite: (request) => readAndWrite(model, request),
    draft: (request) => draft(model, request),
    revise: (request) => revise(model, request),
    revisit: (request) => revisit(model, request),
    mend: (requests) => mend(model, requests),
    traceChanges: (requests) => traceChanges(model, requests),
    summarise: (request) => summarise(model, request),
  };
}
