import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Model, Prompt } from '../../shared/engines/openai/model.ts';
import { taskLines } from '../../shared/engines/openai/writing/messages.ts';
import { oneLine } from '../../shared/text/one-line.ts';

export const DIMENSIONS = ['comprehensiveness', 'insight', 'instruction_following', 'readability'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

function byDimension<Value extends z.ZodType>(value: Value): z.ZodObject<Record<Dimension, Value>> {
  return z.object({ comprehensiveness: value, insight: value, instruction_following: value, readability: value });
}

/** In DeepResearch Bench's own form and spelling. */
const rubricSchema = z.object({
  dimension_weight: byDimension(z.number().positive()),
  criterions: byDimension(
    z.array(z.object({ criterion: z.string(), explanation: z.string(), weight: z.number().positive() })).min(1),
  ),
});
export type Rubric = z.infer<typeof rubricSchema>;

const CRITERIA: Prompt<Rubric> = {
  name: 'race_criteria',
  role: 'judge',
  reply: rubricSchema,
  system: `Design the rubric by which research reports on this task will be scored. It has four dimensions:
- comprehensiveness: the breadth and depth of what the task needs covered;
- insight: the depth, logic and value of the analysis and conclusions;
- instruction_following: how directly and fully the report does what the task asks;
- readability: structure, clarity of language and presentation of data.

Weigh the dimensions by how much each matters for this task, to a total of 1. Give each three to six criteria that are particular to the task and do not overlap, each with a sentence of explanation and a weight, to a total of 1 within the dimension. Citations are removed before scoring, so set no criterion on citations, links or references.

Reply as {"dimension_weight":{"comprehensiveness":0.3,...},"criterions":{"comprehensiveness":[{"criterion":"","explanation":"","weight":0.25}],...}}`,
};

/** DeepResearch Bench's rubric if the task is one of its own, and otherwise one that the judge writes from the task. */
export async function rubricFor(judge: Model, task: string, data: string | undefined): Promise<Rubric> {
  const file = data && join(data, 'deep-research-bench', 'criteria.jsonl');
  const lines = file && existsSync(file) ? (await readFile(file, 'utf8')).trim().split('\n') : [];
  const published = lines
    .map((line) => z.looseObject({ prompt: z.string() }).parse(JSON.parse(line)))
    .find(({ prompt }) => oneLine(prompt) === oneLine(task));
  return published ? rubricSchema.parse(published) : judge.ask(CRITERIA, taskLines({ task }), { outputTokens: 4000 });
}
