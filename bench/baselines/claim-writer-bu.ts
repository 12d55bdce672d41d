import { z } from 'zod';
import type { Model, Prompt } from '../../shared/engines/openai/model.ts';
import { taskLines } from '../../shared/engines/openai/writing/messages.ts';
import { clusterTexts } from '../../shared/text/clusters.ts';
import { groupBy } from '../../shared/text/collections.ts';
import { writeFromPlan } from './claim-writer.ts';
import type { Material } from './material.ts';
import { restatedFacts } from './restated-facts.ts';

const FACTS_A_GROUP = 8;
const MOST_GROUPS = 40;
const FACTS_SHOWN = 5;

const reply = z.object({ irrelevant: z.array(z.int()), title: z.string(), sections: z.array(z.string()) });

const PRUNE_AND_PLAN: Prompt<z.infer<typeof reply>> = {
  name: 'claimwriter_groups',
  role: 'draft',
  reply,
  system: `The facts found for a research task have been clustered, and you see the most salient of each group. First list the groups that are irrelevant to the task. Then plan the report from the task and the other groups: a title, and three to seven section titles that do not overlap, in the task's language.

Reply as {"irrelevant":[2],"title":"","sections":[""]}`,
};

/** ClaimWriter-BU: the outline comes from agglomerative clusters of the facts, less the irrelevant ones. */
export async function claimWriterBottomUp(model: Model, material: Material, words: Promise<number>): Promise<string> {
  const facts = await restatedFacts(model, material);
  const texts = facts.map(({ text }) => text);
  const count = Math.min(MOST_GROUPS, Math.ceil(facts.length / FACTS_A_GROUP));
  const clusters = clusterTexts(texts, count, await model.embed(texts));
  const groups = [...groupBy(facts.keys(), (at) => clusters[at]).values()];

  const samples = groups.flatMap((members, index) => [
    `GROUP ${index + 1}`,
    ...members.slice(0, FACTS_SHOWN).map((at) => `- ${texts[at]}`),
  ]);
  const { irrelevant, title, sections } = await model.ask(
    PRUNE_AND_PLAN,
    [taskLines(material), ...samples].join('\n'),
    {
      outputTokens: 1500,
      accept: (plan) => plan.sections.length > 0,
    },
  );
  const pruned = new Set(irrelevant.flatMap((number) => groups[number - 1] ?? []));
  const topics = sections.map((section) => ({ title: section, questions: [] }));
  return writeFromPlan(model, material, { title, topics, facts: facts.filter((_, at) => !pruned.has(at)) }, words);
}
