import { DynamoDBClient, GetItemCommand, UpdateItemCommand } from '@aws-sdk/client-dynamodb';
import {
  DescribeExecutionCommand,
  ExecutionAlreadyExists,
  SFNClient,
  StartExecutionCommand,
} from '@aws-sdk/client-sfn';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, expect, it } from 'vitest';
import { requestRun } from '../../../shared/stores/aws/executions.ts';

const [dynamo, sfn] = [mockClient(DynamoDBClient), mockClient(SFNClient)];
const machines = { report: 'arn:aws:states:r:1:stateMachine:reports', audit: '' };
const request = (name = 'q3') =>
  requestRun({ bucket: 'b', scratchBucket: 's', table: 't', machines }, { kind: 'report', name });
let next: { S: string } | undefined;

beforeEach(() => {
  next = undefined;
  sfn.reset().resolves({});
  dynamo.reset();
  dynamo.on(GetItemCommand).callsFake(() => ({ Item: { next } }));
  dynamo
    .on(UpdateItemCommand)
    .callsFake(async ({ ExpressionAttributeValues }) => (next = ExpressionAttributeValues[':to']));
});

it('names one execution, in characters that Step Functions takes, until it has begun', async () => {
  const name = `Q3: 热泵 ${'x'.repeat(90)}`;
  const execution = await request(name);
  expect(execution).toMatch(/^arn:aws:states:r:1:execution:reports:[\w-]{1,80}$/);
  expect(await request(name)).toBe(execution);
});

it('replaces a waiting execution that someone stopped', async () => {
  const stopped = await request();
  const exists = new ExecutionAlreadyExists({ message: '', $metadata: {} });
  sfn.on(StartExecutionCommand, { name: stopped.split(':').at(-1) }).rejects(exists);
  sfn.on(DescribeExecutionCommand).resolves({ status: 'ABORTED' });
  expect(await request()).not.toBe(stopped);
});

it('replaces one that belongs to a machine of an earlier deployment', async () => {
  next = { S: 'arn:aws:states:r:1:execution:old:q3-1' };
  expect(await request()).toContain(':execution:reports:');
});
