import { z } from 'zod';
import { withLineFeeds } from '../decode.ts';
import type { Findings } from './findings.ts';
import { pagesInToolOutput } from './tool-output.ts';

const contentSchema = z.union([
  z.string(),
  z.array(z.object({ text: z.string().default('') })).transform((blocks) => blocks.map(({ text }) => text).join('\n')),
]);
const plainMessageSchema = z.object({
  type: z.string().optional(),
  role: z.string().optional(),
  content: contentSchema,
});
/** LangChain serialises a message in three ways. */
const messageSchema = z.union([
  plainMessageSchema,
  z.object({ kwargs: plainMessageSchema }).transform(({ kwargs }) => kwargs),
  z.object({ data: plainMessageSchema }).transform(({ data }) => data),
]);
const messagesSchema = z.array(messageSchema.catch({ content: '' }));
const valuesSchema = z.object({
  messages: messagesSchema.default([]),
  supervisor_messages: messagesSchema.default([]),
  researcher_messages: messagesSchema.default([]),
  raw_notes: z.array(z.string()).default([]),
});
const stateSchema = z.union([
  z.object({ values: valuesSchema }).transform(({ values }) => values),
  valuesSchema,
  messagesSchema.transform((messages) => valuesSchema.parse({ messages })),
]);

/** A LangGraph state or a list of messages, as Open Deep Research, AI-Q and DeerFlow keep them. Only tools give evidence. */
export function agentState(value: unknown): Findings | undefined {
  const state = stateSchema.safeParse(value).data;
  if (!state) return undefined;
  const messages = [...state.messages, ...state.supervisor_messages, ...state.researcher_messages];
  const from = (...roles: string[]): string[] =>
    messages
      .filter(({ role, type }) => roles.includes(role ?? type ?? ''))
      .map(({ content }) => withLineFeeds(content));
  const outputs = [...from('tool'), ...state.raw_notes];
  if (outputs.length + from('ai', 'assistant').length === 0) return undefined;
  return { task: from('human', 'user')[0], pages: outputs.flatMap(pagesInToolOutput) };
}
