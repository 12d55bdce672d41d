import {
  BatchGetItemCommand,
  BatchWriteItemCommand,
  ConditionalCheckFailedException,
  DynamoDBClient,
  GetItemCommand,
  type AttributeValue,
  type WriteRequest,
} from '@aws-sdk/client-dynamodb';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { TransientError } from '../../errors.ts';
import { pack } from '../../text/collections.ts';
import { CLIENT_CONFIG } from './client-config.ts';

const KEYS_PER_READ = 100;
const ITEMS_PER_WRITE = 25;
const BATCHES_AT_ONCE = 8;

export const dynamo = new DynamoDBClient(CLIENT_CONFIG);

export type Item = Record<string, AttributeValue>;

export function itemKey(partition: string, key: string): Item {
  return { pk: { S: partition }, sk: { S: key } };
}

export async function getItem(table: string, key: Item): Promise<Item | undefined> {
  return (await dynamo.send(new GetItemCommand({ TableName: table, Key: key, ConsistentRead: true }))).Item;
}

/** A conditional write's reply, or undefined if its condition did not hold. */
export async function ifAllowed<Reply>(write: Promise<Reply>): Promise<Reply | undefined> {
  return write.catch((error: unknown) => {
    if (error instanceof ConditionalCheckFailedException) return undefined;
    throw error;
  });
}

/** The items that exist, in any order. The keys must differ: a batch with a repeated key is rejected whole. */
export async function readBatches(table: string, keys: Item[]): Promise<Item[]> {
  const items: Item[] = [];
  await drain(keys, KEYS_PER_READ, async (Keys) => {
    const reply = await dynamo.send(
      new BatchGetItemCommand({ RequestItems: { [table]: { Keys, ConsistentRead: true } } }),
    );
    items.push(...(reply.Responses?.[table] ?? []));
    return reply.UnprocessedKeys?.[table]?.Keys ?? [];
  });
  return items;
}

export async function writeBatches(table: string, writes: WriteRequest[]): Promise<void> {
  await drain(writes, ITEMS_PER_WRITE, async (batch) => {
    const reply = await dynamo.send(new BatchWriteItemCommand({ RequestItems: { [table]: batch } }));
    return reply.UnprocessedItems?.[table] ?? [];
  });
}

/** A batch can succeed with part of it undone. `send` returns that part, which is sent again after a pause. */
async function drain<Request>(
  requests: Request[],
  batchSize: number,
  send: (batch: Request[]) => Promise<Request[]>,
): Promise<void> {
  await pLimit(BATCHES_AT_ONCE).map(pack(requests, batchSize), async (batch) => {
    let left = batch;
    const sendRest = async (): Promise<void> => {
      left = await send(left);
      if (left.length > 0) throw new TransientError(`DynamoDB is throttling, and left ${left.length} items undone.`);
    };
    await pRetry(sendRest, {
      retries: 20,
      minTimeout: 20,
      maxTimeout: 3000,
      randomize: true,
      shouldRetry: ({ error }) => error instanceof TransientError,
    });
  });
}
