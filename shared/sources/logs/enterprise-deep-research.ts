import { z } from 'zod';
import { pagesIn, type Findings } from './findings.ts';

const callSchema = z.object({ result: z.object({ sources: z.array(z.unknown()) }).catch({ sources: [] }) });
const trajectorySchema = z.object({
  query: z.string().optional(),
  iterations: z.array(z.object({ tool_calls: z.array(callSchema) })),
});
const runSchema = z.union([
  z.object({ trajectory: trajectorySchema }).transform((run) => run.trajectory),
  trajectorySchema,
]);
const resultSchema = z.object({ prompt: z.string(), article: z.string() });

/** A trajectory, or a result, whose article names its sources. */
export function enterpriseDeepResearch(value: unknown): Findings | undefined {
  const run = runSchema.safeParse(value).data;
  if (run) {
    const calls = run.iterations.flatMap((iteration) => iteration.tool_calls);
    return { task: run.query, pages: pagesIn(calls.flatMap((call) => call.result.sources)) };
  }
  const result = resultSchema.safeParse(value).data;
  const urls = result?.article.match(/https?:\/\/(?:[^\s<>()[\]]|\([^\s()]{1,100}\))+/g) ?? [];
  return result && { task: result.prompt, pages: urls.map((location) => ({ location })) };
}
