import {
  DeleteObjectsCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  ListObjectVersionsCommand,
  NoSuchKey,
  PutObjectCommand,
  S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeEach, describe, expect, it } from 'vitest';
import { s3Blobs } from '../../../shared/stores/aws/s3-blobs.ts';
import { listVersions } from '../../../shared/stores/aws/s3.ts';
import { inputVersions, saveSnapshot, snapshotBundle } from '../../../shared/stores/aws/snapshot.ts';

const mock = mockClient(S3Client);
const blobs = s3Blobs('bucket', 'reports/q3/');
const failure = (name: string, httpStatusCode: number) =>
  new S3ServiceException({ name, message: name, $fault: 'client', $metadata: { httpStatusCode } });
const inputsOf = (command) => mock.commandCalls(command).map(({ args }) => args[0].input);
const body = (text) => ({ Body: { transformToByteArray: () => Buffer.from(text) } });

beforeEach(() => void mock.reset());

describe('s3Blobs', () => {
  it('takes only a missing key for absence', async () => {
    mock
      .on(GetObjectCommand)
      .rejectsOnce(new NoSuchKey({ message: '', $metadata: {} }))
      .rejectsOnce(failure('AccessDenied', 403))
      .rejectsOnce(failure('SlowDown', 503));
    expect(await blobs.get('a')).toBeUndefined();
    await expect(blobs.get('a')).rejects.toThrow('AccessDenied');
    await expect(blobs.get('a')).rejects.toThrow('SlowDown');
  });

  it('writes working copies with the type that a browser needs', async () => {
    await blobs.put('report.html', '<p>');
    expect(inputsOf(PutObjectCommand)).toMatchObject([
      { Key: 'reports/q3/report.html', ContentType: 'text/html; charset=utf-8' },
    ]);
  });

  it('tries a create again after a 409, and accepts the 412 that follows', async () => {
    mock
      .on(PutObjectCommand)
      .rejectsOnce(failure('ConditionalRequestConflict', 409))
      .rejectsOnce(failure('PreconditionFailed', 412));
    await blobs.create('a', 'x');
    expect(inputsOf(PutObjectCommand)).toMatchObject([{ IfNoneMatch: '*' }, { IfNoneMatch: '*' }]);
  });

  it('does not hide a create that was denied', async () => {
    mock.on(PutObjectCommand).rejects(failure('AccessDenied', 403));
    await expect(blobs.create('a', 'x')).rejects.toThrow('AccessDenied');
    expect(mock.calls()).toHaveLength(1);
  });

  it('lists every page, empty ones included', async () => {
    mock
      .on(ListObjectsV2Command)
      .resolvesOnce({ Contents: [{ Key: 'reports/q3/a/1' }], NextContinuationToken: '1' })
      .resolvesOnce({ NextContinuationToken: '2' })
      .resolvesOnce({ Contents: [{ Key: 'reports/q3/a/2' }] });
    expect(await blobs.list('a/')).toEqual(['a/1', 'a/2']);
  });

  it('deletes a thousand keys a request, and fails if S3 kept any', async () => {
    mock
      .on(DeleteObjectsCommand)
      .resolvesOnce({})
      .resolvesOnce({ Errors: [{ Key: 'k', Code: 'AccessDenied' }] });
    await expect(blobs.delete(Array.from({ length: 1001 }, (_, n) => String(n)))).rejects.toThrow('AccessDenied');
    expect(inputsOf(DeleteObjectsCommand).map(({ Delete }) => Delete.Objects.length)).toEqual([1000, 1]);
  });
});

describe('versions', () => {
  const version = (Key: string, VersionId: string, IsLatest = true) => ({
    Key,
    VersionId,
    IsLatest,
    Size: 3,
    ETag: 'e',
  });

  it('follows both markers through the pages', async () => {
    mock
      .on(ListObjectVersionsCommand)
      .resolvesOnce({ Versions: [version('a', '2')], IsTruncated: true, NextKeyMarker: 'a', NextVersionIdMarker: '2' })
      .resolvesOnce({ Versions: [version('a', '1', false)] });
    expect(await listVersions('bucket', '')).toMatchObject([{ version: '2' }, { version: '1' }]);
    expect(inputsOf(ListObjectVersionsCommand)[1]).toMatchObject({ KeyMarker: 'a', VersionIdMarker: '2' });
  });

  it("makes a bundle of the job's current files, and reads the versions that it listed", async () => {
    const storage = { bucket: 'bucket', scratchBucket: 'scratch', table: 'table' };
    const run = { kind: 'report', name: 'q3', execution: 'arn:run-1' } as const;
    mock.on(ListObjectVersionsCommand, { Prefix: 'bundles/q3/' }).resolves({
      Versions: [
        version('bundles/q3/docs/', '1'),
        version('bundles/q3/docs/a b.md', '3'),
        version('bundles/q3/docs/a b.md', '2', false),
        version('bundles/q3/deleted.md', '4', false),
      ],
      DeleteMarkers: [{ Key: 'bundles/q3/deleted.md', VersionId: '5', IsLatest: true }],
    });
    mock.on(ListObjectVersionsCommand, { Prefix: 'bundles/q3.zip' }).resolves({
      Versions: [version('bundles/q3.zip', '6'), version('bundles/q3.zip/of-another-report.md', '7')],
    });
    await saveSnapshot(storage, run, await inputVersions(storage, run));
    const [{ Key, Body }] = inputsOf(PutObjectCommand);
    mock.on(GetObjectCommand).callsFake((input) => body(input.Key === Key ? Body : `${input.Key}@${input.VersionId}`));

    const bundle = snapshotBundle(storage, run);
    const files = await bundle.list();
    expect(files.map(({ path }) => path)).toEqual(['docs/a b.md', 'q3.zip']);
    expect((await Promise.all(files.map((file) => bundle.read(file)))).map(String)).toEqual([
      'bundles/q3/docs/a b.md@3',
      'bundles/q3.zip@6',
    ]);
  });
});
