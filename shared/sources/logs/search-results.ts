import { z } from 'zod';
import { pagesIn, type Findings } from './findings.ts';

const responseSchema = z.object({ query: z.string().optional().catch(undefined), results: z.array(z.unknown()) });

/** Tavily's and Exa's responses. Tavily's `answer` is a model's, so it is left out. */
export function searchResults(value: unknown): Findings | undefined {
  const response = responseSchema.safeParse(value).data;
  if (!response) return undefined;
  const pages = pagesIn(response.results);
  const isSearch =
    pages.length > 0
      ? response.query !== undefined || pages.some(({ text }) => text)
      : response.query && response.results.length === 0;
  return isSearch ? { pages, task: response.query } : undefined;
}
