import { z } from 'zod';
import type { Model, Prompt } from '../../shared/engines/openai/model.ts';
import { byNumber } from '../../shared/engines/openai/numbered.ts';
import { taskLines } from '../../shared/engines/openai/writing/messages.ts';
import { mean, sum } from '../../shared/text/collections.ts';
import { DIMENSIONS, type Dimension, type Rubric } from './race-criteria.ts';
import { bodyOf } from './report-body.ts';

const mark = z.number().min(0).max(10);
const reply = z.object({ criteria: z.array(z.object({ n: z.int(), comparison: z.string(), a: mark, b: mark })) });

const COMPARE: Prompt<z.infer<typeof reply>> = {
  name: 'race_compare',
  role: 'judge',
  reply,
  system: `You are a strict and impartial assessor of research reports. Two reports answer the same task, and the citations have been removed from both. For each numbered criterion, compare them in one sentence, and then score each from 0 to 10: up to 2 if it all but fails the criterion, about 5 if it is adequate, and 8 or more only if it is excellent. Their order means nothing, and length is no merit in itself.

Reply for every criterion, as {"criteria":[{"n":1,"comparison":"","a":6.5,"b":7}]}`,
};

export interface Mark {
  dimension: Dimension;
  criterion: string;
  weight: number;
  /** The judge's words. A is the report that it was shown first. */
  comparison: string;
  shownFirst: 'report' | 'reference';
  report: number;
  reference: number;
}

/** Marks a report and its reference on every criterion, once in each order of presentation. */
export async function markAgainst(
  judge: Model,
  task: string,
  rubric: Rubric,
  reports: Record<Mark['shownFirst'], string>,
): Promise<Mark[]> {
  const criteria = DIMENSIONS.flatMap((dimension) =>
    rubric.criterions[dimension].map((one) => ({ ...one, dimension })),
  );

  async function inOrder(first: Mark['shownFirst'], second: Mark['shownFirst']): Promise<Mark[]> {
    const message = [
      taskLines({ task }),
      `<report_a>\n${bodyOf(reports[first])}\n</report_a>`,
      `<report_b>\n${bodyOf(reports[second])}\n</report_b>`,
      criteria
        .map((one, at) => `CRITERION ${at + 1} (${one.dimension}): ${one.criterion}. ${one.explanation}`)
        .join('\n'),
    ];
    const marked = await judge.ask(COMPARE, message.join('\n\n'), {
      outputTokens: 150 * criteria.length,
      accept: (answer) => byNumber(answer.criteria, criteria.length).every(Boolean),
    });
    return byNumber(marked.criteria, criteria.length).map((answer, at) => {
      const { dimension, criterion, weight } = criteria[at]!;
      const { comparison, a, b } = answer!;
      const scores = first === 'report' ? { report: a, reference: b } : { report: b, reference: a };
      return { dimension, criterion, weight, comparison, shownFirst: first, ...scores };
    });
  }
  return (await Promise.all([inOrder('report', 'reference'), inOrder('reference', 'report')])).flat();
}

/** RACE: the report's weighted mark as a percentage of its own and the reference's together, so 50 is level. */
export function raceScore(marks: Mark[], rubric: Rubric, of: Dimension | 'overall'): number {
  const weighted = (side: Mark['shownFirst']): number =>
    sum(
      (of === 'overall' ? DIMENSIONS : [of]).map((dimension) => {
        const own = marks.filter((one) => one.dimension === dimension);
        const average = mean(own.map((one) => one.weight * one[side])) / mean(own.map(({ weight }) => weight));
        return rubric.dimension_weight[dimension] * average;
      }),
    );
  const [report, reference] = [weighted('report'), weighted('reference')];
  return report === reference ? 50 : (100 * report) / (report + reference);
}
