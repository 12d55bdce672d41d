import { DynamoDBClient, GetItemCommand } from '@aws-sdk/client-dynamodb';
import { ListObjectVersionsCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { ExecutionDoesNotExist, SFNClient } from '@aws-sdk/client-sfn';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, expect, it, vi } from 'vitest';
import { handler } from '../../functions/admit.ts';
import { logger } from '../../functions/runtime/telemetry.ts';

const [dynamo, s3, sfn] = [mockClient(DynamoDBClient), mockClient(S3Client), mockClient(SFNClient)];
const NOW = Date.UTC(2027, 0, 4);
const ago = (seconds: number) => new Date(NOW - seconds * 1000);
const admit = (waited = 0) =>
  handler({ kind: 'report', execution: 'arn:mine', input: { name: 'q3' }, startedAt: ago(waited) });
const listing = () => s3.on(ListObjectVersionsCommand, { Prefix: 'bundles/q3/' });
const deletion = (seconds: number) => ({ DeleteMarkers: [{ Key: 'bundles/q3/a.md', LastModified: ago(seconds) }] });

vi.spyOn(logger, 'info').mockReturnValue();
vi.setSystemTime(NOW);
vi.stubEnv('FACTLINE_SETTINGS', JSON.stringify({ bucket: 'b', scratchBucket: 's', table: 't', quietSeconds: 60 }));

beforeEach(() => {
  dynamo.reset().resolves({});
  s3.reset().resolves({});
  sfn.reset();
});

it('waits out the rest of the quiet period, which a deletion restarts too', async () => {
  listing().resolves(deletion(45));
  expect(await admit()).toEqual({ waitSeconds: 15 });
  listing().resolves(deletion(60));
  expect(await admit()).toMatchObject({ waitSeconds: 0, scratch: 'report/q3/mine/' });
});

it('takes no snapshot of a sync that begins just as it is about to', async () => {
  listing().resolvesOnce(deletion(90)).resolves(deletion(0));
  expect(await admit()).toEqual({ waitSeconds: 60 });
  expect(s3.commandCalls(PutObjectCommand)).toEqual([]);
});

it('goes ahead after an hour with a bundle that never goes quiet', async () => {
  listing().resolves(deletion(1));
  expect(await admit(3601)).toMatchObject({ waitSeconds: 0 });
});

it('waits ever longer for a living holder, and not at all for one that is gone', async () => {
  dynamo.on(GetItemCommand).resolves({ Item: { holder: { S: 'arn:other' } } });
  sfn.resolves({ status: 'RUNNING' });
  expect([await admit(0), await admit(100), await admit(9999)]).toEqual(
    [1, 11, 60].map((waitSeconds) => ({ waitSeconds })),
  );
  sfn.rejects(new ExecutionDoesNotExist({ message: '', $metadata: {} }));
  expect(await admit()).toMatchObject({ waitSeconds: 0 });
});

it('does not take a holder for dead because Step Functions has yet to hear of it', async () => {
  dynamo.on(GetItemCommand).resolves({ Item: { holder: { S: 'arn:other' }, swappedAtMs: { N: String(NOW - 500) } } });
  sfn.rejects(new ExecutionDoesNotExist({ message: '', $metadata: {} }));
  expect(await admit()).toEqual({ waitSeconds: 1 });
});
