import { z } from 'zod';
import { tryParseJson } from '../parse-json.ts';
import type { Findings } from './findings.ts';
import { pagesInToolOutput } from './tool-output.ts';

const EVENT = /^event: (message_chunk|tool_call_result)\ndata: (.*)/gm;
const messageSchema = z.object({ role: z.string().optional(), content: z.string() });

/** A recorded stream of server-sent events. */
export function deerFlow(text: string): Findings | undefined {
  const events = [...text.matchAll(EVENT)].flatMap(([, kind, data]) => {
    const message = messageSchema.safeParse(tryParseJson(data!)).data;
    return message ? [{ kind, ...message }] : [];
  });
  if (events.length === 0) return undefined;
  return {
    task: events.find(({ role }) => role === 'user')?.content,
    pages: events.flatMap(({ kind, content }) => (kind === 'tool_call_result' ? pagesInToolOutput(content) : [])),
  };
}
