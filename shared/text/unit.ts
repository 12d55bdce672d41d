import { z } from 'zod';

/** A range of UTF-16 offsets, as `String.slice` takes them. */
export const spanSchema = z.object({ start: z.int(), end: z.int() });
export type Span = z.infer<typeof spanSchema>;

/** A range of a source, with its words as a reader sees them: no markup, link targets or line breaks. */
const excerptSchema = spanSchema.extend({ text: z.string() });
export type Excerpt = z.infer<typeof excerptSchema>;

/** The smallest piece of a source that a fact can point at. A row's `text` is "Column: cell; Column: cell". */
export const unitSchema = excerptSchema.extend({
  kind: z.enum(['sentence', 'item', 'row']),
  /** Units of one paragraph, list or table share this number. */
  block: z.int(),
  /** The nearest heading above. */
  heading: excerptSchema.optional(),
  /** The line that introduces the list or captions the table. */
  lead: excerptSchema.optional(),
  row: z.object({ header: spanSchema, columns: z.array(z.string()), cells: z.array(z.string()) }).optional(),
});
export type Unit = z.infer<typeof unitSchema>;
