import { z } from 'zod';

export const bundleFileSchema = z.object({
  /** Relative to the bundle's top, with forward slashes. */
  path: z.string(),
  bytes: z.int(),
  /** Pins the content where the store keeps versions, so that a run reads what it listed. */
  version: z.string().optional(),
});
export type BundleFile = z.infer<typeof bundleFileSchema>;

/** The files that a run reads: a folder, one file, sources in memory, or a prefix in S3. */
export interface Bundle {
  list(): Promise<BundleFile[]>;
  read(file: BundleFile): Promise<Uint8Array>;
}
