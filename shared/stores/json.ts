import type { z } from 'zod';
import type { BlobStore } from './store.ts';

export async function getText(store: BlobStore, key: string): Promise<string | undefined> {
  const bytes = await store.get(key);
  return bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString();
}

export async function getJson<T>(store: BlobStore, key: string, schema: z.ZodType<T>): Promise<T> {
  const text = await getText(store, key);
  if (text === undefined) throw new Error(`${key} is missing from the store`);
  return schema.parse(JSON.parse(text));
}
