import { UpdateItemCommand } from '@aws-sdk/client-dynamodb';
import { dynamo, getItem, ifAllowed, itemKey, type Item } from './dynamo.ts';
import { scopeOf, type Job } from './layout.ts';

/** Whose turn it is with a job. */
interface JobRecord {
  /** The execution that holds the lease, or held it last. */
  holder?: string;
  /** An execution that has yet to take its snapshot, and so will see whatever changes now. */
  next?: string;
  /** When either of them last changed. */
  swappedAtMs: number;
  /** The flow's options as JSON. They are kept here, so that they stay out of the executions' history. */
  options?: string;
}

/** Holds a job's record, and those of its runs. */
export function controlPartition(job: Job): string {
  return `${scopeOf(job)}control`;
}

export async function readJob(table: string, job: Job): Promise<JobRecord> {
  const item = await getItem(table, keyOf(job));
  return {
    holder: item?.holder?.S,
    next: item?.next?.S,
    swappedAtMs: Number(item?.swappedAtMs?.N ?? 0),
    options: item?.flowOptions?.S,
  };
}

/** Sets or removes a field, but only if it is still what the caller read. Says whether it was. */
export async function swapField(
  table: string,
  job: Job,
  field: 'holder' | 'next',
  { from, to }: { from: string | undefined; to: string | undefined },
): Promise<boolean> {
  const update = new UpdateItemCommand({
    TableName: table,
    Key: keyOf(job),
    UpdateExpression: `SET swappedAtMs = :now${to === undefined ? ' REMOVE #field' : ', #field = :to'}`,
    ConditionExpression: from === undefined ? 'attribute_not_exists(#field)' : '#field = :from',
    ExpressionAttributeNames: { '#field': field },
    ExpressionAttributeValues: {
      ':now': { N: String(Date.now()) },
      ...(from !== undefined && { ':from': { S: from } }),
      ...(to !== undefined && { ':to': { S: to } }),
    },
  });
  return (await ifAllowed(dynamo.send(update))) !== undefined;
}

export async function setOptions(table: string, job: Job, options: object): Promise<void> {
  await dynamo.send(
    new UpdateItemCommand({
      TableName: table,
      Key: keyOf(job),
      UpdateExpression: 'SET flowOptions = :options',
      ExpressionAttributeValues: { ':options': { S: JSON.stringify(options) } },
    }),
  );
}

function keyOf(job: Job): Item {
  return itemKey(controlPartition(job), 'job');
}
