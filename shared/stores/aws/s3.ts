import {
  DeleteObjectsCommand,
  ListObjectVersionsCommand,
  S3Client,
  S3ServiceException,
  type ListObjectVersionsOutput,
  type ObjectIdentifier,
} from '@aws-sdk/client-s3';
import { pack } from '../../text/collections.ts';
import { CLIENT_CONFIG } from './client-config.ts';

const KEYS_PER_DELETE = 1000;

export const s3 = new S3Client(CLIENT_CONFIG);

export interface ObjectVersion {
  key: string;
  version: string;
  latest: boolean;
  modified: Date;
  /** Absent from a delete marker. */
  content?: { bytes: number; etag: string };
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof S3ServiceException && error.$metadata.httpStatusCode === status;
}

/** Every version and delete marker under a prefix. */
export async function listVersions(bucket: string, prefix: string): Promise<ObjectVersion[]> {
  const versions: ObjectVersion[] = [];
  let page: ListObjectVersionsOutput | undefined;
  do {
    const from = { KeyMarker: page?.NextKeyMarker, VersionIdMarker: page?.NextVersionIdMarker };
    page = await s3.send(new ListObjectVersionsCommand({ Bucket: bucket, Prefix: prefix, ...from }));
    const entries: ListObjectVersionsOutput['Versions'] = [...(page.Versions ?? []), ...(page.DeleteMarkers ?? [])];
    for (const entry of entries) {
      versions.push({
        key: entry.Key!,
        version: entry.VersionId!,
        latest: entry.IsLatest!,
        modified: entry.LastModified!,
        content: entry.Size === undefined ? undefined : { bytes: entry.Size, etag: entry.ETag! },
      });
    }
  } while (page.IsTruncated);
  return versions;
}

export async function deleteObjects(bucket: string, objects: ObjectIdentifier[]): Promise<void> {
  for (const batch of pack(objects, KEYS_PER_DELETE)) {
    const reply = await s3.send(new DeleteObjectsCommand({ Bucket: bucket, Delete: { Objects: batch, Quiet: true } }));
    // The request succeeds even if every object in it fails.
    const [first] = reply.Errors ?? [];
    if (first)
      throw new Error(`S3 did not delete ${reply.Errors!.length} objects, ${first.Key} for one: ${first.Code}`);
  }
}
