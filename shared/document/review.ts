import { z } from 'zod';

/** What happened in a source to cause an edit. */
export const causeSchema = z.object({
  fact: z.string(),
  location: z.string(),
  before: z.string().nullable(),
  after: z.string().nullable(),
  /** The source's words are as they were. It disputes the fact with `after`, or what it said is no longer in force. */
  kind: z.enum(['rival', 'superseded']).optional(),
});
export type Cause = z.infer<typeof causeSchema>;

/** What is amiss with a person's sentence. */
export const reviewSchema = z.object({
  /** What has become of its evidence since they wrote it. */
  causes: z.array(causeSchema),
  /** Its figures that the sources do not give, each with theirs if it is plain which that is. */
  figures: z.array(
    z.object({
      typed: z.string(),
      current: z.string().optional(),
      /** The sources give it, but for something else. */
      isMoved: z.boolean().optional(),
    }),
  ),
  /** What stands beside the sentence on account of those figures, with markers. */
  note: z.string().optional(),
});
export type Review = z.infer<typeof reviewSchema>;
