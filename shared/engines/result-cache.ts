import { MAX_ITEM_BYTES, type Table } from '../stores/store.ts';
import { sha256 } from '../text/hash.ts';

const CHECKSUM_LENGTH = 16;

export interface ResultCache {
  /** For each key, what `accept` makes of its stored JSON. An absent, damaged or unaccepted entry is undefined. */
  get<T>(keys: string[], accept: (stored: unknown) => T | undefined): Promise<(T | undefined)[]>;
  put(entries: [key: string, value: unknown][]): Promise<void>;
}

/** A key for all that decides a result. */
export function cacheKey(...parts: string[]): string {
  const hash = sha256(JSON.stringify(parts));
  return `cache/${hash.slice(0, 2)}/${hash.slice(2, 40)}`;
}

function checksum(key: string, json: string): string {
  return sha256(key + json).slice(0, CHECKSUM_LENGTH);
}

export function resultCache(table: Table, onHit: () => void): ResultCache {
  return {
    async get(keys, accept) {
      const entries = await table.getMany(keys);
      return keys.map((key, index) => {
        const json = entries[index]?.slice(CHECKSUM_LENGTH);
        if (json === undefined || !entries[index]?.startsWith(checksum(key, json))) return undefined;
        const value = accept(JSON.parse(json));
        if (value !== undefined) onHit();
        return value;
      });
    },
    async put(entries) {
      const items = entries.map(([key, value]): [string, string] => {
        const json = JSON.stringify(value);
        return [key, checksum(key, json) + json];
      });
      // The cache only saves money, so a result too large for the table is used and not kept.
      await table.putMany(items.filter(([, item]) => Buffer.byteLength(item) <= MAX_ITEM_BYTES));
    },
  };
}
