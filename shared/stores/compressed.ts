import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { BlobStore } from './store.ts';

/** Compresses what is put once `plainBytes` have been, so that a small run pays no time and a large one little memory. */
export function compressedPast(plainBytes: number, store: BlobStore): BlobStore {
  const compressed = new Set<string>();
  let room = plainBytes;
  return {
    ...store,
    put(key, content) {
      room -= content.length;
      if (room >= 0) return store.put(key, content);
      compressed.add(key);
      return store.put(key, deflateRawSync(content, { level: 1 }));
    },
    async get(key) {
      const content = await store.get(key);
      return content && compressed.has(key) ? inflateRawSync(content) : content;
    },
  };
}
