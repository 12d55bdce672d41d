import { posix } from 'node:path';
import { z } from 'zod';
import { pagesIn, type Findings } from './findings.ts';

const infoSchema = z.looseObject({ url: z.string(), snippets: z.array(z.string()) });
const byUrlSchema = z.record(z.string(), infoSchema).transform((byUrl) => Object.values(byUrl));
const turnSchema = z.object({ search_results: z.array(infoSchema).nullish() });
const logSchema = z.union([
  z.object({ url_to_info: byUrlSchema }).transform((index) => index.url_to_info),
  byUrlSchema.refine((pages) => pages.length > 0),
  z
    .object({ dlg_turns: z.array(turnSchema) })
    .transform(({ dlg_turns }) => dlg_turns.flatMap((turn) => turn.search_results ?? [])),
]);
const OWN_WRITING = /(?:storm_gen_(?:article|outline)\w*|direct_gen_outline)\.(?:txt|md)$/;

/** `url_to_info.json`, `raw_search_results.json` and each conversation of `conversation_log.json`. */
export function storm(value: unknown, path: string): Findings | undefined {
  if (['llm_call_history.jsonl', 'run_config.json'].includes(posix.basename(path))) return { pages: [] };
  const pages = logSchema.safeParse(value).data;
  return pages && { pages: pagesIn(pages) };
}

/** The article and outlines that lie beside those files. */
export function stormWriting(text: string, path: string): Findings | undefined {
  return OWN_WRITING.test(path) || /^# summary\n[^#]{0,2000}\.\[\d+\]/.test(text) ? { pages: [] } : undefined;
}
