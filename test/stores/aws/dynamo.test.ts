import {
  BatchGetItemCommand,
  BatchWriteItemCommand,
  ConditionalCheckFailedException,
  DynamoDBClient,
  ProvisionedThroughputExceededException,
  PutItemCommand,
  QueryCommand,
} from '@aws-sdk/client-dynamodb';
import { S3Client } from '@aws-sdk/client-s3';
import { mockClient } from 'aws-sdk-client-mock';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { TransientError } from '../../../shared/errors.ts';
import { deleteJob } from '../../../shared/stores/aws/delete-job.ts';
import { dynamoTable } from '../../../shared/stores/aws/dynamo-table.ts';
import { groupBy } from '../../../shared/text/collections.ts';

const mock = mockClient(DynamoDBClient);
const job = { kind: 'report', name: 'q3' } as const;
const table = dynamoTable('table', job);
const items = (length: number) => Array.from({ length }, (_, n): [string, string] => [`cache/${n}`, `value ${n}`]);
const batchesOf = (command) => mock.commandCalls(command).map(({ args }) => args[0].input.RequestItems.table);

async function withoutWaiting<T>(work: Promise<T>) {
  const [result] = await Promise.all([work, vi.runAllTimersAsync()]);
  return result;
}

beforeEach(() => {
  mock.reset().resolves({});
  vi.useFakeTimers();
});
afterEach(() => void vi.useRealTimers());

describe('dynamoTable', () => {
  it('writes 25 items a request, spread evenly over partitions', async () => {
    await table.putMany(items(6400));
    const batches = batchesOf(BatchWriteItemCommand);
    expect(new Set(batches.map(({ length }) => length))).toEqual(new Set([25]));
    const sizes = [...groupBy(batches.flat(), ({ PutRequest }) => PutRequest.Item.pk.S).values()].map((p) => p.length);
    expect(sizes).toHaveLength(64);
    expect(Math.max(...sizes)).toBeLessThan(150);
  });

  it('sends unprocessed writes again, and only those', async () => {
    mock
      .on(BatchWriteItemCommand)
      .callsFake(({ RequestItems }) => ({ UnprocessedItems: { table: RequestItems.table.slice(2) } }));
    await withoutWaiting(table.putMany(items(5)));
    expect(batchesOf(BatchWriteItemCommand).map(({ length }) => length)).toEqual([5, 3, 1]);
  });

  it('reads consistently, 100 keys a request, and asks again for unprocessed ones', async () => {
    mock.on(BatchGetItemCommand).callsFake(({ RequestItems: { table: asked } }) => ({
      Responses: { table: asked.Keys.slice(-60).map((key) => ({ ...key, value: { S: `of ${key.sk.S}` } })) },
      UnprocessedKeys: { table: { Keys: asked.Keys.slice(0, -60) } },
    }));
    const keys = items(130).map(([key]) => key);
    expect(await withoutWaiting(table.getMany([...keys, 'cache/0']))).toEqual(
      [...keys, 'cache/0'].map((k) => `of ${k}`),
    );
    const batches = batchesOf(BatchGetItemCommand);
    expect(batches.map(({ Keys }) => Keys.length)).toEqual([100, 30, 40]);
    expect(batches.every(({ ConsistentRead }) => ConsistentRead)).toBe(true);
  });

  it('fails as a passing fault when keys stay unprocessed, and never calls them absent', async () => {
    mock.on(BatchGetItemCommand).callsFake(({ RequestItems }) => ({ UnprocessedKeys: RequestItems }));
    await expect(withoutWaiting(table.getMany(['editions/1']))).rejects.toThrow(TransientError);
  });

  it('tells a create that lost from one that was throttled', async () => {
    mock
      .on(PutItemCommand)
      .rejectsOnce(new ConditionalCheckFailedException({ message: '', $metadata: {} }))
      .rejectsOnce(new ProvisionedThroughputExceededException({ message: 'Slow down', $metadata: {} }));
    expect(await table.create('editions/1', '{}')).toBe(false);
    await expect(table.create('editions/1', '{}')).rejects.toThrow('Slow down');
  });
});

describe('deleteJob', () => {
  it('goes on past an empty page of a query', async () => {
    mockClient(S3Client).resolves({});
    const key = { pk: { S: 'report/q3/63' }, sk: { S: 'cache/1' } };
    mock
      .on(QueryCommand, { ExpressionAttributeValues: { ':pk': key.pk } })
      .callsFake(({ ExclusiveStartKey }) => (ExclusiveStartKey ? { Items: [key] } : { LastEvaluatedKey: key }));
    const storage = { bucket: 'bucket', scratchBucket: 'scratch', table: 'table' };
    expect(await deleteJob(storage, job)).toEqual({ objects: 0, items: 1 });
    expect(batchesOf(BatchWriteItemCommand)).toEqual([[{ DeleteRequest: { Key: key } }]]);
  });
});
