import { z } from 'zod';
import type { Model, Prompt } from '../../shared/engines/openai/model.ts';
import { tokensFor } from '../../shared/engines/openai/writing/blocks-reply.ts';

const reply = z.object({ markdown: z.string() });
type ProsePrompt = Prompt<z.infer<typeof reply>>;

export function prosePrompt(name: string, instructions: string): ProsePrompt {
  return { name, role: 'draft', reply, system: `${instructions}\n\nReply as {"markdown":""}` };
}

export async function askForProse(model: Model, prompt: ProsePrompt, lines: string[], words: number): Promise<string> {
  const { markdown } = await model.ask(prompt, lines.join('\n'), {
    outputTokens: tokensFor(words),
    accept: (answer) => answer.markdown.trim() !== '',
  });
  return markdown.trim();
}
