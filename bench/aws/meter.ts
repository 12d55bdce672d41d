import type { BlobStore, Table } from '../../shared/stores/store.ts';

/** What some work would ask of AWS. */
export interface Meter {
  s3Reads: number;
  s3Writes: number;
  readUnits: number;
  writeUnits: number;
  largestItemBytes: number;
}

export function emptyMeter(): Meter {
  return { s3Reads: 0, s3Writes: 0, readUnits: 0, writeUnits: 0, largestItemBytes: 0 };
}

export function meteredBlobs(store: BlobStore, meter: Meter): BlobStore {
  return {
    ...store,
    get: (key) => store.get(key).finally(() => meter.s3Reads++),
    put: (key, content) => store.put(key, content).finally(() => meter.s3Writes++),
  };
}

export function meteredTable(table: Table, meter: Meter): Table {
  function countWrite(key: string, value: string): void {
    const bytes = Buffer.byteLength(key + value);
    meter.writeUnits += Math.ceil(bytes / 1024);
    meter.largestItemBytes = Math.max(meter.largestItemBytes, bytes);
  }
  return {
    async getMany(keys) {
      const values = await table.getMany(keys);
      for (const value of values) meter.readUnits += Math.ceil(Buffer.byteLength(value || ' ') / 4096);
      return values;
    },
    putMany: (items) => table.putMany(items).finally(() => items.forEach((item) => countWrite(...item))),
    create: (key, value) => table.create(key, value).finally(() => countWrite(key, value)),
  };
}
