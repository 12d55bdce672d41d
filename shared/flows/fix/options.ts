import { z } from 'zod';
import { auditOptionsSchema } from '../audit/options.ts';

/** A fix needs the report's own sentences judged, and has no use for recall. */
export const fixOptionsSchema = auditOptionsSchema.extend({
  protocol: z.literal('default').default('default'),
  recall: z.null().default(null),
  /** The file that `report` was read from, if it is not in the bundle. */
  file: z.instanceof(Uint8Array).optional(),
});
export type FixFlowOptions = z.infer<typeof fixOptionsSchema>;
