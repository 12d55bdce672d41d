import { z } from 'zod';
import type { AuditTasks } from './audit-tasks.ts';
import type { Usage } from './usage.ts';
import type { WritingTasks } from './writing-tasks.ts';

export const engineInfoSchema = z.object({
  name: z.enum(['embedded', 'openai']),
  /** The model of each role; empty for the embedded engine. */
  models: z.record(z.string(), z.string()),
  /** The version of each prompt; empty for the embedded engine. */
  prompts: z.record(z.string(), z.string()),
});
export type EngineInfo = z.infer<typeof engineInfoSchema>;

export interface Engine extends WritingTasks, AuditTasks {
  readonly info: EngineInfo;
  /** What has been used since this was last called. */
  takeUsage(): Usage;
}
