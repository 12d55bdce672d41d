import type { BlobStore, Spend, SpendCounter, Table } from './store.ts';

export function memoryBlobs(): BlobStore {
  const blobs = new Map<string, Uint8Array>();
  return {
    get: async (key) => blobs.get(key),
    put: async (key, content) => void blobs.set(key, Buffer.from(content)),
    list: async (prefix) => [...blobs.keys()].filter((key) => key.startsWith(prefix)).sort(),
    delete: async (keys) => keys.forEach((key) => blobs.delete(key)),
  };
}

export function memoryTable(): Table {
  const items = new Map<string, string>();
  return {
    getMany: async (keys) => keys.map((key) => items.get(key)),
    putMany: async (added) => added.forEach(([key, value]) => items.set(key, value)),
    async create(key, value) {
      if (items.has(key)) return false;
      items.set(key, value);
      return true;
    },
  };
}

export function memorySpend(): SpendCounter {
  let total: Spend = { tokens: 0, usd: 0 };
  return { add: async ({ tokens, usd }) => (total = { tokens: total.tokens + tokens, usd: total.usd + usd }) };
}
