import { join } from 'node:path';
import { z } from 'zod';
import type { Prompt } from '../../shared/engines/openai/model.ts';
import type { MemoryBundle } from '../../shared/index.ts';
import { atLeast, atMost, figure, type Target } from '../target.ts';
import { writeFirst } from './first-report.ts';
import { valuesIn } from './perturb.ts';
import { bodyOf } from './report-body.ts';
import { modelFor, settingsFor, type Server } from './servers.ts';
import { updateAll } from './update-all.ts';

const PARCELS = { Northgate: '48,200', Riverside: '41,500', Hillcrest: '27,300' };
/** This makes Riverside the busiest, and changes the total. */
const NORTHGATE_NOW = '31,900';
const BEFORE = { busiest: 'Northgate', total: 117_000 };
const AFTER = { busiest: 'Riverside', total: 100_700 };

const DEPOTS: MemoryBundle = {
  task: 'Which of the three depots handled the most parcels in 2025, and how many parcels did they handle in total?',
  sources: Object.entries(PARCELS).map(([depot, parcels]) => ({
    url: `https://${depot.toLowerCase()}.example/2025`,
    title: `${depot} depot: the year in brief`,
    content: `The ${depot} depot handled ${parcels} parcels in 2025.`,
  })),
};

const reply = z.object({ depots: z.array(z.string()) });

const BUSIEST: Prompt<z.infer<typeof reply>> = {
  name: 'named_busiest',
  role: 'judge',
  reply,
  system: `List every depot that this report, anywhere in its wording, presents as handling the most parcels: as the busiest, the largest, the leader or ahead of the others. Go by its words alone, even where its figures say otherwise, and list none if it ranks none.

Reply as {"depots":["name"]}`,
};

/** Changes one number so that a superlative and a derived total become false, and counts what each updater does. */
export async function dependentWording(server: Server, judge: Server, work: string): Promise<Target[]> {
  const first = await writeFirst(DEPOTS, settingsFor(server), join(work, 'first'));
  const { id, text } = first.material.sources.find((source) => source.text.includes(PARCELS.Northgate))!;
  const texts = new Map([[id, text.replace(PARCELS.Northgate, NORTHGATE_NOW)]]);
  const { updates } = await updateAll(first, texts, server, work);
  const reader = modelFor(settingsFor(judge));

  /** How many of the two statements that fit the first sources, and that fit the changed ones, a report makes. */
  async function statedIn(markdown: string): Promise<{ before: number; after: number }> {
    const body = bodyOf(markdown);
    const { depots } = await reader.ask(BUSIEST, body, { outputTokens: 100 });
    const count = ({ busiest, total }: typeof BEFORE): number =>
      Number(depots.some((depot) => depot.includes(busiest))) + Number(valuesIn(body).has(total));
    return { before: count(BEFORE), after: count(AFTER) };
  }
  const [atFirst, ...stated] = await Promise.all([first, ...updates].map(({ markdown }) => statedIn(markdown)));
  return [
    // With neither in the first report, no updater has been put to the test.
    atLeast('dependent wording: statements in the first report, of 2', atFirst!.before, 1),
    ...updates.flatMap(({ updater }, at) => {
      const [label, { before, after }] = [`dependent wording, ${updater}`, stated[at]!];
      return updater === 'factline' && atFirst!.before > 0
        ? [atMost(`${label}: left false`, before, 0), atLeast(`${label}: put right`, after, atFirst!.before)]
        : [figure(`${label}: left false`, before), figure(`${label}: put right`, after)];
    }),
  ];
}
