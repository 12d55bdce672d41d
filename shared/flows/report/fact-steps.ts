import { z } from 'zod';
import { offeredFactSchema, placementSchema } from '../../engines/writing-tasks.ts';
import { extractStatements, sourcePassageSchema, statementSchema } from '../../facts/extraction.ts';
import { mergeIdentical } from '../../facts/merge-identical.ts';
import { offer } from '../../facts/offer.ts';
import { inherit } from '../../facts/pool.ts';
import { similarPairs } from '../../facts/similar-pairs.ts';
import { byId, pack } from '../../text/collections.ts';
import { placeFacts } from '../../writer/place-facts.ts';
import type { SingleStep } from '../flow.ts';
import { fanOut } from '../scratch.ts';
import * as state from './state.ts';

const PAIRS_AN_ITEM = 60;

export const extractFacts = fanOut({
  name: 'extract-facts',
  label: 'Extracting facts',
  input: z.array(sourcePassageSchema),
  output: z.array(statementSchema),
  work: async (passages, context) => extractStatements(context.engine, await state.brief.read(context), passages),
});

/** Labels an extraction item's statements again, or the last edition's facts for a new task or outline. */
export const scoreRelevance = fanOut({
  name: 'score-relevance',
  label: 'Scoring relevance',
  input: z.union([
    z.object({ extracted: z.int() }),
    z.object({ facts: z.array(z.object({ id: z.string(), text: z.string() })) }),
  ]),
  output: z.object({ ids: z.array(z.string()).optional(), labels: z.array(placementSchema) }),
  async work(input, context) {
    const facts = 'facts' in input ? input.facts : await extractFacts.result(context, input.extracted);
    const texts = facts.map(({ text }) => text);
    const labels = await context.engine.label(await state.brief.read(context), texts);
    return { ids: 'facts' in input ? input.facts.map(({ id }) => id) : undefined, labels };
  },
});

export const compareFacts = fanOut({
  name: 'compare-facts',
  label: 'Finding conflicts',
  input: z.array(z.tuple([offeredFactSchema, offeredFactSchema])),
  output: z.array(z.enum(['same', 'conflict', 'distinct'])),
  work: (pairs, { engine }) => engine.compare(pairs),
});

export const mergeFacts: SingleStep = {
  kind: 'single',
  name: 'merge-facts',
  label: 'Merging facts',
  async run(context) {
    const plan = await state.plan.read(context);
    const { report: previous } = await state.previous.read(context);
    const statements = (await extractFacts.results(context)).flat();
    const scored = await scoreRelevance.results(context);
    const relabelled = new Map(scored.flatMap(({ ids = [], labels }) => ids.map((id, index) => [id, labels[index]])));
    const refinements = scored.flatMap(({ ids, labels }) => (ids ? [] : labels));
    const refined = new Map(statements.map((statement, index) => [statement, refinements[index]]));

    const sources = byId(plan.sources);
    const oldFacts = byId(previous?.facts ?? []);
    const inherited = inherit(await state.carried.read(context), statements, oldFacts);
    const { frame, pool: placed } = await placeFacts(
      {
        frame: plan.frame,
        fixedOutline: Array.isArray(plan.settings.outline),
        sources,
        carried: inherited.pool.map((fact) => ({ fact, label: relabelled.get(fact.id ?? '') })),
        found: inherited.others.map((statement) => ({ statement, label: refined.get(statement) })),
        oldTopics: new Set(previous?.topics.map(({ id }) => id)),
      },
      context.engine,
    );
    const pool = mergeIdentical(placed, oldFacts);
    const pairs = similarPairs(pool);
    await state.pooled.write(context, { frame, pool, pairs });

    const offered = (index: number): ReturnType<typeof offer> => {
      const { mentions, salience } = pool[index]!;
      return offer(mentions[0]!, sources.get(mentions[0]!.source)!, salience);
    };
    const items = pack(pairs, PAIRS_AN_ITEM);
    await compareFacts.assign(
      context,
      items.map((item) => item.map(([a, b]) => [offered(a), offered(b)])),
    );
  },
};
