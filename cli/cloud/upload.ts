import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import { tryRead, type Input } from '../../shared/sources/inputs.ts';
import { folderOf, type Job, type Storage } from '../../shared/stores/aws/layout.ts';
import { s3Blobs } from '../../shared/stores/aws/s3-blobs.ts';
import { inputVersions } from '../../shared/stores/aws/snapshot.ts';
import type { Watching } from '../../shared/api/local-run.ts';

const UPLOADS_AT_ONCE = 8;

export interface Upload {
  uploaded: number;
  unchanged: number;
  removed: number;
  /** Files that could not be read here. An earlier copy of one stays in the bucket. */
  failed: { path: string; reason: string }[];
}

/** Makes the job's inputs in the bucket the same as these. Hidden and system files never leave the machine. */
export async function upload(storage: Storage, job: Job, inputs: Input[], watching: Watching): Promise<Upload> {
  const bucket = s3Blobs(storage.bucket, '');
  const current = (await inputVersions(storage, job)).filter(({ latest, content }) => latest && content);
  const stale = new Map(current.map(({ key, content }) => [key, content!.etag]));
  const wanted = inputs.filter(({ unread }) => unread?.status !== 'skipped');
  const result: Upload = { uploaded: 0, unchanged: 0, removed: 0, failed: [] };
  let done = 0;

  await pLimit(UPLOADS_AT_ONCE).map(wanted, async (input) => {
    watching.signal?.throwIfAborted();
    const key = folderOf(job, 'input') + input.path;
    const etag = stale.get(key);
    stale.delete(key);
    const bytes = input.unread ?? (await tryRead(input));
    if (!(bytes instanceof Uint8Array)) result.failed.push({ path: input.path, reason: bytes.reason });
    else if (etag === `"${createHash('md5').update(bytes).digest('hex')}"`) result.unchanged++;
    else await bucket.put(key, bytes).then(() => result.uploaded++);
    watching.onProgress?.({ step: 'upload', label: 'Uploading', done: ++done, total: wanted.length });
  });
  await bucket.delete([...stale.keys()]);
  return { ...result, removed: stale.size };
}
