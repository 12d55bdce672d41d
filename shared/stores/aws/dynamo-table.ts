import { randomUUID } from 'node:crypto';
import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { unique } from '../../text/collections.ts';
import { sha256 } from '../../text/hash.ts';
import type { Table } from '../store.ts';
import { dynamo, ifAllowed, itemKey, readBatches, writeBatches, type Item } from './dynamo.ts';
import { scopeOf, type Job } from './layout.ts';

/** Enough that no partition runs hot, and few enough to query them all. Changing it would hide every stored item. */
const PARTITIONS = 64;

export function dataPartitions(job: Job): string[] {
  return Array.from({ length: PARTITIONS }, (_, index) => `${scopeOf(job)}${index}`);
}

export function dynamoTable(table: string, job: Job): Table {
  const partitions = dataPartitions(job);
  const keyOf = (key: string): Item => itemKey(partitions[parseInt(sha256(key).slice(0, 4), 16) % PARTITIONS]!, key);
  const itemOf = (key: string, value: string): Item => ({ ...keyOf(key), value: { S: value } });
  return {
    async getMany(keys) {
      const items = await readBatches(table, unique(keys).map(keyOf));
      const values = new Map(items.map((item) => [item.sk?.S, item.value?.S]));
      return keys.map((key) => values.get(key));
    },
    putMany: (items) =>
      writeBatches(
        table,
        [...new Map(items)].map(([key, value]) => ({ PutRequest: { Item: itemOf(key, value) } })),
      ),
    async create(key, value) {
      // If the reply is lost, the SDK sends the write again, and it must not then lose to itself.
      const writer = { S: randomUUID() };
      const put = new PutItemCommand({
        TableName: table,
        Item: { ...itemOf(key, value), writer },
        ConditionExpression: 'attribute_not_exists(pk) OR writer = :writer',
        ExpressionAttributeValues: { ':writer': writer },
      });
      return (await ifAllowed(dynamo.send(put))) !== undefined;
    },
  };
}
