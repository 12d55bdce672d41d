import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { inHashOrder } from '../../shared/audit/calibration/labels.ts';
import { placeOf } from '../../shared/engines/embedded/passages.ts';
import type { FactView } from '../../shared/engines/fact-view.ts';
import type { Model, Prompt } from '../../shared/engines/openai/model.ts';
import { createModel } from '../../shared/engines/openai/create-model.ts';
import { fileTable } from '../../shared/stores/files.ts';
import { memorySpend } from '../../shared/stores/memory.ts';
import { unique } from '../../shared/text/collections.ts';
import { oneLine } from '../../shared/text/one-line.ts';

const LISTED = ['key', 'useful', 'empty'] as const;
const gradeSchema = z.enum([...LISTED, 'beside']);
export type PassageGrade = z.infer<typeof gradeSchema>;

const numbers = z.array(z.int());
const reply = z.object({ key: numbers, useful: numbers, empty: numbers });

const GRADE: Prompt<z.infer<typeof reply>> = {
  name: 'grade_passages',
  role: 'judge',
  reply,
  system: `You choose quotations for an evidence brief. You get a task, one question from it, and numbered passages, each after its place in a source. Read every passage, and list the numbers of:
- key: it gives the answer to the question, or a main part of it. The brief would be wrong to leave it out.
- useful: the reader would be glad of it under this question: a condition, an exception, a reason, a telling example.
- empty: whatever the question, it tells a reader nothing. That is a title or label, navigation, an advertisement or call to action, a bibliography entry, a broken or garbled fragment, small talk, a platitude, or a line that only says what a document or meeting deals with.
Leave out the rest: real statements that are beside this question.

Reply as {"key":[3],"useful":[1,8],"empty":[2]}`,
};

export function passageLine(fact: FactView): string {
  return oneLine(`[${placeOf(fact).slice(-110)}] ${fact.text.slice(0, 600)}`);
}

/** The model that a command names. Its replies are kept in a folder, so that a second run asks only for what is new. */
export function grader(model: string, baseUrl: string | undefined): Model {
  const table = fileTable(join(tmpdir(), 'factline-grades'));
  const settings = { model, baseUrl, concurrency: 200, timeoutMs: 3_600_000 };
  return createModel(settings, { table, spend: memorySpend(), signal: new AbortController().signal });
}

/** A model's grade for each passage as an answer to one question of a task. */
export async function gradePassages(
  model: Model,
  task: string,
  question: string,
  lines: string[],
): Promise<PassageGrade[]> {
  // Shuffled, so that a passage's rank does not sway its grade.
  const shuffled = inHashOrder(unique(lines), String);
  const grades = await model.askEach({
    prompt: GRADE,
    items: shuffled,
    render: (items) =>
      [`Task: ${oneLine(task)}`, `Question: ${question}`, ...items.map((line, at) => `${at + 1}. ${line}`)].join('\n'),
    read: (chosen, items) => items.map((_, at) => LISTED.find((grade) => chosen[grade].includes(at + 1)) ?? 'beside'),
    result: gradeSchema,
    maxItems: 60,
    maxInputTokens: 12_000,
    outputTokens: (items) => 20 + 4 * items.length,
  });
  return lines.map((line) => grades[shuffled.indexOf(line)]!);
}
