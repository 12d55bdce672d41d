import { paginateQuery } from '@aws-sdk/client-dynamodb';
import pLimit from 'p-limit';
import { InputError } from '../../errors.ts';
import { sum } from '../../text/collections.ts';
import { dataPartitions } from './dynamo-table.ts';
import { dynamo, writeBatches } from './dynamo.ts';
import { executionStatus } from './executions.ts';
import { controlPartition, readJob } from './job-record.ts';
import { folderOf, scopeOf, type Job, type Storage } from './layout.ts';
import { deleteObjects, listVersions, type ObjectVersion } from './s3.ts';
import { inputVersions } from './snapshot.ts';

const PARTITIONS_AT_ONCE = 8;

/** Removes every version of a job's inputs, outputs, text and scratch, and all its items. It can be run again. */
export async function deleteJob(storage: Storage, job: Job): Promise<{ objects: number; items: number }> {
  const { bucket, scratchBucket, table } = storage;
  const { holder, next } = await readJob(table, job);
  for (const execution of [holder, next]) {
    if (execution && (await executionStatus(execution)) === 'RUNNING') {
      throw new InputError(`A run of ${job.name} is under way. Wait for it, or stop the execution ${execution}.`);
    }
  }
  // The inputs go first, so that nothing can be made from them again, and the editions before the files they name.
  const inputs = await deleteVersions(bucket, await inputVersions(storage, job));
  const partitions = [...dataPartitions(job), controlPartition(job)];
  const items = await pLimit(PARTITIONS_AT_ONCE).map(partitions, (partition) => emptyPartition(table, partition));
  const others = await Promise.all([
    emptyFolder(bucket, folderOf(job, 'output')),
    emptyFolder(bucket, folderOf(job, 'blobs')),
    emptyFolder(scratchBucket, scopeOf(job)),
  ]);
  return { objects: inputs + sum(others), items: sum(items) };
}

async function emptyFolder(bucket: string, prefix: string): Promise<number> {
  return deleteVersions(bucket, await listVersions(bucket, prefix));
}

async function deleteVersions(bucket: string, versions: ObjectVersion[]): Promise<number> {
  await deleteObjects(
    bucket,
    versions.map(({ key, version }) => ({ Key: key, VersionId: version })),
  );
  return versions.length;
}

async function emptyPartition(table: string, partition: string): Promise<number> {
  const query = {
    TableName: table,
    KeyConditionExpression: 'pk = :pk',
    ExpressionAttributeValues: { ':pk': { S: partition } },
    ProjectionExpression: 'pk, sk',
    ConsistentRead: true,
  };
  let deleted = 0;
  for await (const { Items = [] } of paginateQuery({ client: dynamo }, query)) {
    await writeBatches(
      table,
      Items.map((Key) => ({ DeleteRequest: { Key } })),
    );
    deleted += Items.length;
  }
  return deleted;
}
