import { z } from 'zod';
import { InputError } from '../errors.ts';

export function parseOptions<T>(schema: z.ZodType<T>, options: unknown): T {
  const parsed = schema.safeParse(options);
  if (!parsed.success) throw new InputError(`An option is not valid.\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
