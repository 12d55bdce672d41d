import type { BlobStore, Table } from '../store.ts';
import { dynamoTable } from './dynamo-table.ts';
import { folderOf, type Job, type Storage } from './layout.ts';
import { s3Blobs } from './s3-blobs.ts';

/** The stores of a job that outlast its runs. */
export function jobStores({ bucket, table }: Storage, job: Job): { blobs: BlobStore; output: BlobStore; table: Table } {
  return {
    blobs: s3Blobs(bucket, folderOf(job, 'blobs')),
    output: s3Blobs(bucket, folderOf(job, 'output')),
    table: dynamoTable(table, job),
  };
}
