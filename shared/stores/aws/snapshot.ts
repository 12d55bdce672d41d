import { basename } from 'node:path/posix';
import { z } from 'zod';
import { bundleFileSchema, type Bundle } from '../bundle.ts';
import { getJson } from '../json.ts';
import { archiveKey, folderOf, scratchPrefix, type Job, type Run, type Storage } from './layout.ts';
import { readObject, s3Blobs } from './s3-blobs.ts';
import { listVersions, type ObjectVersion } from './s3.ts';

const SNAPSHOT_KEY = 'snapshot.json';

/** Every version and delete marker of a job's inputs, in its folder or in its archive. */
export async function inputVersions({ bucket }: Storage, job: Job): Promise<ObjectVersion[]> {
  const [folder, archive] = await Promise.all([
    listVersions(bucket, folderOf(job, 'input')),
    listVersions(bucket, archiveKey(job)),
  ]);
  return [...folder, ...archive.filter(({ key }) => key === archiveKey(job))];
}

/** Fixes what a run reads. The first snapshot stands, should this be tried twice. */
export async function saveSnapshot(storage: Storage, run: Run, versions: ObjectVersion[]): Promise<void> {
  const files = versions.flatMap(({ key, version, latest, content }) => {
    // The S3 console stands for a folder with an empty object whose key ends in a slash.
    if (!latest || !content || key.endsWith('/')) return [];
    const archive = key === archiveKey(run);
    const path = archive ? basename(key) : key.slice(folderOf(run, 'input').length);
    // S3 needs the key with the version, and the path alone does not tell the archive from a file in the folder.
    return { path, bytes: content.bytes, version: JSON.stringify([key, version]) };
  });
  await s3Blobs(storage.scratchBucket, scratchPrefix(run)).create(SNAPSHOT_KEY, JSON.stringify(files));
}

/** The bundle as it was when the run began, whatever has been dropped or deleted since. */
export function snapshotBundle(storage: Storage, run: Run): Bundle {
  return {
    list: () => getJson(s3Blobs(storage.scratchBucket, scratchPrefix(run)), SNAPSHOT_KEY, z.array(bundleFileSchema)),
    read: (file) => readObject(storage.bucket, ...z.tuple([z.string(), z.string()]).parse(JSON.parse(file.version!))),
  };
}
