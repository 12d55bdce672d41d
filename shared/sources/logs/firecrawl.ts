import { z } from 'zod';
import { pagesIn, type Findings } from './findings.ts';

const responseSchema = z.object({
  success: z.boolean(),
  data: z.union([
    z.array(z.unknown()),
    z
      .object({ web: z.array(z.unknown()), news: z.array(z.unknown()).default([]) })
      .transform(({ web, news }) => [...web, ...news]),
    z.looseObject({}).transform((page) => [page]),
  ]),
});

/** A scrape, a crawl or a search. */
export function firecrawl(value: unknown): Findings | undefined {
  const pages = pagesIn(responseSchema.safeParse(value).data?.data ?? []);
  return pages.length > 0 ? { pages } : undefined;
}
