import { z } from 'zod';
import { oneLine } from '../../../text/one-line.ts';
import type { ReviseRequest, Revision } from '../../writing-tasks.ts';
import type { Model, Prompt } from '../model.ts';
import { HOUSE_RULES } from './house-rules.ts';
import { factList, rowFromPipes, rowToPipes } from './messages.ts';

const TOKENS_AN_EDIT = 300;

const reply = z.object({
  rewrite: z.array(z.object({ n: z.int(), text: z.string() })),
  add: z.array(z.object({ after: z.int(), text: z.string() })),
});

export const REVISE: Prompt<z.infer<typeof reply>> = {
  name: 'revise',
  role: 'draft',
  reply,
  system: `Edit single lines of a report, in its own language, changing as few words as you can.

Only a line with a NOTE may be rewritten. Deal with the note, and correct all wording that depends on it, such as "the largest", "doubled" or a total. State a changed fact's new value and drop its old one. Give an empty text to delete a line that has nothing left to say, and skip a line that is still right. Then add a sentence, or a row, for each starred fact, after the line where it fits best (0 for the end). A table row keeps its columns.

${HOUSE_RULES}

Reply as {"rewrite":[{"n":2,"text":"One sentence {{CITE:f1}}."}],"add":[{"after":5,"text":""}]}`,
};

export async function revise(model: Model, { topic, facts, sentences, missing }: ReviseRequest): Promise<Revision> {
  const lines = sentences.flatMap(({ text, columns, problem }, index) => {
    const header = columns?.join('\t');
    return [
      header && header !== sentences[index - 1]?.columns?.join('\t') ? `Columns: ${oneLine(rowToPipes(header))}` : [],
      `${index + 1} ${oneLine(columns ? rowToPipes(text) : text)}`,
      problem ? `  NOTE: ${oneLine(problem)}` : [],
    ].flat();
  });
  const message = [
    factList(facts.map((fact, index) => ({ ...fact, essential: missing.includes(index) }))),
    '',
    `LINES OF "${oneLine(topic.title)}":`,
    ...lines,
  ];
  const edits = missing.length + sentences.filter(({ problem }) => problem).length;
  const { rewrite, add } = await model.ask(REVISE, message.join('\n'), {
    outputTokens: 500 + TOKENS_AN_EDIT * edits,
    // The writer then states the facts themselves.
    otherwise: { rewrite: [], add: [] },
  });

  const inFormOf = (line: number, text: string): string => (sentences[line - 1]?.columns ? rowFromPipes(text) : text);
  return {
    rewrites: rewrite.map(({ n, text }) => ({ sentence: n - 1, text: inFormOf(n, text) })),
    additions: add.map(({ after, text }) => {
      const fits = after > 0 && !!sentences[after - 1]?.columns === text.includes('|');
      return fits ? { after: after - 1, text: inFormOf(after, text) } : { after: null, text };
    }),
  };
}
