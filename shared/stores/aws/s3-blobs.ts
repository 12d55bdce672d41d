import { GetObjectCommand, NoSuchKey, paginateListObjectsV2, PutObjectCommand } from '@aws-sdk/client-s3';
import pRetry from 'p-retry';
import type { BlobStore } from '../store.ts';
import { contentTypeOf } from './content-type.ts';
import { deleteObjects, hasStatus, s3 } from './s3.ts';

const CONFLICT = 409;
const PRECONDITION_FAILED = 412;

interface S3Blobs extends BlobStore {
  /** Writes only if the key is absent. */
  create(key: string, content: Uint8Array | string): Promise<void>;
}

export function s3Blobs(bucket: string, root: string): S3Blobs {
  async function write(key: string, content: Uint8Array | string, condition?: { IfNoneMatch: '*' }): Promise<void> {
    const Body = typeof content === 'string' ? Buffer.from(content) : content;
    const input = { Bucket: bucket, Key: root + key, Body, ContentType: contentTypeOf(key), ...condition };
    // Another write of the same key is under way. S3 asks for a retry, which the SDK does not make.
    await pRetry(() => s3.send(new PutObjectCommand(input)), {
      retries: 5,
      minTimeout: 20,
      randomize: true,
      shouldRetry: ({ error }) => hasStatus(error, CONFLICT),
    });
  }

  return {
    get: (key) =>
      readObject(bucket, root + key).catch((error: unknown) => {
        if (error instanceof NoSuchKey) return undefined;
        throw error;
      }),
    put: (key, content) => write(key, content),
    create: (key, content) =>
      write(key, content, { IfNoneMatch: '*' }).catch((error: unknown) => {
        if (!hasStatus(error, PRECONDITION_FAILED)) throw error;
      }),
    async list(prefix) {
      const keys: string[] = [];
      for await (const page of paginateListObjectsV2({ client: s3 }, { Bucket: bucket, Prefix: root + prefix })) {
        keys.push(...(page.Contents ?? []).map(({ Key }) => Key!.slice(root.length)));
      }
      return keys;
    },
    delete: (keys) =>
      deleteObjects(
        bucket,
        keys.map((key) => ({ Key: root + key })),
      ),
  };
}

export async function readObject(bucket: string, key: string, version?: string): Promise<Uint8Array> {
  const { Body } = await s3.send(new GetObjectCommand({ Bucket: bucket, Key: key, VersionId: version }));
  return Body!.transformToByteArray();
}
