import type { Role } from '../engines/openai/model.ts';
import { costUsd } from '../engines/openai/prices.ts';
import { addUsage, NO_USAGE, type Usage } from '../engines/usage.ts';
import { estimateReport } from '../flows/report/estimate.ts';
import type { MemoryBundle } from '../sources/open-bundle.ts';
import { reportContext, type WriteOptions } from './report.ts';

type Figures = Pick<Usage, 'calls' | 'inputTokens' | 'outputTokens' | 'costUsd'>;

export interface Estimate extends Figures {
  /** Empty for the embedded engine, which calls no model. */
  roles: (Figures & { role: Role; model: string })[];
}

/** What `write` or `update` would use with these options. It calls no model and writes nothing. */
export async function estimate(bundle: string | MemoryBundle, options: Partial<WriteOptions> = {}): Promise<Estimate> {
  const context = await reportContext(bundle, 'either', options);
  const roles = Object.entries(await estimateReport(context)).flatMap(([role, use]) => {
    const model = context.engine.info.models[role];
    if (model === undefined) return [];
    const cost = costUsd(options, model, { input: use.inputTokens, output: use.outputTokens });
    return [{ role: role as Role, model, ...use, costUsd: cost }];
  });
  const total = roles.map((use) => ({ ...NO_USAGE, ...use })).reduce(addUsage, NO_USAGE);
  const { calls, inputTokens, outputTokens } = total;
  return { calls, inputTokens, outputTokens, costUsd: total.costUsd, roles };
}
