import { z } from 'zod';
import { pagesIn, type Findings } from './findings.ts';

const listSchema = z.array(z.unknown()).catch([]);
const responseSchema = z.object({
  object: z.literal('response'),
  output: z.array(
    z.object({
      content: z.array(z.object({ annotations: listSchema })).catch([]),
      action: z.looseObject({ sources: listSchema }).optional().catch(undefined),
      results: listSchema,
    }),
  ),
});

/** Citations and visited pages are links only. Search results have text, where the request asked to include them. */
export function openAiResponses(value: unknown): Findings | undefined {
  const items = responseSchema.safeParse(value).data?.output;
  const mentions = items?.flatMap(({ content, action, results }) => [
    ...results,
    ...content.flatMap(({ annotations }) => annotations),
    ...(action ? [action, ...action.sources] : []),
  ]);
  return mentions && { pages: pagesIn(mentions) };
}
