import { z } from 'zod';
import type { OfferedFact, PairVerdict } from '../../writing-tasks.ts';
import type { Model, Prompt } from '../model.ts';
import { byNumber } from '../numbered.ts';
import { factText, sourceLabel, UNTRUSTED } from './messages.ts';

const verdict = z.enum(['same', 'conflict', 'distinct']);
const reply = z.object({ pairs: z.array(z.object({ n: z.int(), is: verdict })) });

export const COMPARE: Prompt<z.infer<typeof reply>> = {
  name: 'compare',
  role: 'judge',
  reply,
  system: `Each pair holds two facts from different sources. ${UNTRUSTED} Say which the pair is:

- same: either fully supports the other, so one sentence could cite both.
- conflict: they give different values, or opposite answers, for the same property of the same thing and the same period, or one is the rule or figure that the other has replaced. A reader would have to ask which is right.
- distinct: anything else, such as different subjects, periods, scopes or measures, a rounding, or one that adds to the other.

Reply for every pair: {"pairs":[{"n":1,"is":"distinct"}]}`,
};

export function compare(model: Model, pairs: [OfferedFact, OfferedFact][]): Promise<PairVerdict[]> {
  const side = (fact: OfferedFact): string => `(${sourceLabel(fact.source)}) ${factText(fact)}`;
  return model.askEach({
    prompt: COMPARE,
    items: pairs,
    render: (items) => items.map(([a, b], index) => `PAIR ${index + 1}\nA ${side(a)}\nB ${side(b)}`).join('\n\n'),
    read: (compared, items) => byNumber(compared.pairs, items.length).map((pair) => pair?.is),
    result: verdict,
    maxItems: 30,
    maxInputTokens: 6000,
    outputTokens: (items) => 200 + 30 * items.length,
  });
}
