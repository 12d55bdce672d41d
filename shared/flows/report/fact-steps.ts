import { z } from 'zod';
import * as state from './state.ts';
import { factViewSchema, placementSchema } from '../../engines/fact-view.ts';
import { relationsSchema } from '../../engines/ranker.ts';
import { contentKey, getContent } from '../../facts/editions.ts';
import { everyLine, placedMentionSchema } from '../../facts/extraction.ts';
import { keepIds, mentionsOutOfReach } from '../../facts/keep-ids.ts';
import { mergeIdentical } from '../../facts/merge-identical.ts';
import { inherit, splitBySource } from '../../facts/pending.ts';
import { markSuperseded } from '../../facts/superseded.ts';
import { askTables, packRequests, unaskedTableSchema } from '../../facts/tables/ask-tables.ts';
import { factViewer } from '../../facts/view.ts';
import { byId, unique } from '../../text/collections.ts';
import { placeFacts } from '../../writer/place-facts.ts';
import { extractionStep } from '../extract-facts.ts';
import type { SingleStep } from '../flow.ts';
import { fanOut } from '../scratch.ts';

export const extractFacts = extractionStep(state.brief);

export const queryTables = fanOut({
  name: 'query-tables',
  label: 'Querying tables',
  input: z.array(unaskedTableSchema),
  output: z.array(placedMentionSchema),
  async work(requests, context) {
    const textOf = async (hash: string): Promise<string> => (await getContent(context, contentKey(hash))).toString();
    return askTables(context.engine.ranker, await state.brief.read(context), requests, textOf);
  },
});

/** Comes after extraction, which shows which small tables bear on the task. */
export const chooseTables: SingleStep = {
  kind: 'single',
  name: 'choose-tables',
  label: 'Choosing tables',
  async run(context) {
    const tables = await state.tables.read(context);
    if (tables.length === 0) return queryTables.assign(context, []);
    const extracted = tables.every(({ isWanted }) => isWanted) ? [] : await extractFacts.results(context);
    const lines = everyLine(await state.whole.read(context), await state.brief.read(context));
    await queryTables.assign(context, packRequests(tables, [...extracted.flatMap((item) => item.mentions), ...lines]));
  },
};

/** Labels an extraction item's mentions again, or the last edition's facts for a new task or outline. */
export const scoreRelevance = fanOut({
  name: 'score-relevance',
  label: 'Scoring relevance',
  input: z.union([
    z.object({ extracted: z.int() }),
    z.object({ facts: z.array(z.object({ id: z.string(), text: z.string() })) }),
  ]),
  output: z.object({ ids: z.array(z.string()).optional(), labels: z.array(placementSchema) }),
  async work(input, context) {
    const facts = 'facts' in input ? input.facts : (await extractFacts.result(context, input.extracted)).mentions;
    const texts = facts.map(({ text }) => text);
    const labels = await context.engine.ranker.label!(await state.brief.read(context), texts);
    return { ids: 'facts' in input ? input.facts.map(({ id }) => id) : undefined, labels };
  },
});

export const compareFacts = fanOut({
  name: 'compare-facts',
  label: 'Finding repeats and conflicts',
  input: z.object({ indexes: z.array(z.int()), facts: z.array(factViewSchema) }),
  output: relationsSchema,
  async work({ indexes, facts }, { engine }) {
    const { same, conflicts } = await engine.ranker.compare(facts);
    const inPool = (group: number[]): number[] => unique(group).flatMap((at) => indexes[at] ?? []);
    return { same: same.map(inPool), conflicts: conflicts.map(inPool) };
  },
});

export const mergeFacts: SingleStep = {
  kind: 'single',
  name: 'merge-facts',
  label: 'Merging facts',
  async run(context) {
    const { ranker } = context.engine;
    const plan = await state.plan.read(context);
    const { report: previous } = await state.previous.read(context);
    const reading = await state.reading.read(context);
    const extracted = reading ? [reading] : await extractFacts.results(context);
    const results = reading ? [] : await queryTables.results(context);
    const recalled = await state.recalled.read(context);
    const mentions = [...extracted.flatMap((item) => item.mentions), ...results.flat(), ...recalled.mentions];
    const notices = [...plan.notices, ...extracted.flatMap((item) => item.notices)];
    const sources = (await markSuperseded(plan.sources, notices, previous?.sources ?? [], ranker)).map((source) => ({
      ...source,
      isSkimmed: !!reading?.written || (source.isSkimmed && !recalled.isComplete) || undefined,
    }));

    const scored = await scoreRelevance.results(context);
    const relabelled = new Map(scored.flatMap(({ ids = [], labels }) => ids.map((id, index) => [id, labels[index]])));
    const refinements = scored.flatMap(({ ids, labels }) => (ids ? [] : labels));
    const refined = new Map(mentions.map((mention, index) => [mention, refinements[index]]));

    const view = factViewer(sources);
    const oldFacts = byId(previous?.facts ?? []);
    const kept = await state.carried.read(context);
    const inherited = plan.ranksAnew
      ? { pool: [], others: [...mentions, ...mentionsOutOfReach(kept, plan.ledger)] }
      : inherit(kept, mentions, oldFacts);
    // Format 1 merged the same words whatever their subject.
    const carried = previous?.migratedFrom ? inherited.pool.flatMap(splitBySource) : inherited.pool;
    const { frame, pool: placed } = await placeFacts(
      {
        frame: plan.frame,
        fixedOutline: Array.isArray(plan.settings.outline),
        view,
        carried: carried.map((fact) => ({ fact, label: relabelled.get(fact.id ?? '') })),
        found: inherited.others.map((mention) => ({ mention, label: refined.get(mention) })),
        oldTopics: new Set(previous?.topics.map(({ id }) => id)),
      },
      ranker,
    );
    const pool = mergeIdentical(plan.ranksAnew ? keepIds(placed, kept, previous!, plan.settings) : placed, oldFacts);
    await state.pooled.write(context, { frame, pool, sources });

    const facts = pool.map((fact) => ({ ...view(fact), isNew: fact.fresh, was: fact.refiguredFrom }));
    // A computed fact that merged with a quote would pass for the source's words.
    const quoted = [...facts.keys()].filter((at) => !facts[at]!.computed);
    const isUncompared = !reading?.written && quoted.some((at) => facts[at]!.isNew);
    const lists = isUncompared ? await ranker.shortlist(quoted.map((at) => facts[at]!)) : [];
    const sets = lists.map((list) => list.map((at) => quoted[at]!));
    await compareFacts.assign(
      context,
      sets.map((indexes) => ({ indexes, facts: indexes.map((at) => facts[at]!) })),
    );
  },
};
