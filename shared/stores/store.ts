// Every store is scoped to one report or audit. Keys are slash-separated paths of ASCII letters, digits, `.`, `_`, `-`.

/** How many small reads or writes a step has in flight at once. */
export const STORE_CONCURRENCY = 32;

/** Files of any size. A reader sees the old content or the new, never a part. */
export interface BlobStore {
  get(key: string): Promise<Uint8Array | undefined>;
  put(key: string, content: Uint8Array | string): Promise<void>;
  /** Every key that starts with the prefix, sorted. */
  list(prefix: string): Promise<string[]>;
  delete(keys: string[]): Promise<void>;
}

/** Keeps an item well under DynamoDB's 400 KB. */
export const MAX_ITEM_BYTES = 300_000;

/** Small records, read consistently: cached model results, graph shards and edition pointers. */
export interface Table {
  /** One value for each key, in the keys' order. */
  getMany(keys: string[]): Promise<(string | undefined)[]>;
  putMany(items: [key: string, value: string][]): Promise<void>;
  /** Writes only if the key is absent. Of any callers that race, exactly one gets true. */
  create(key: string, value: string): Promise<boolean>;
}

/** What one run has spent or reserved, shared by all its calls wherever they run. */
export interface SpendCounter {
  /** Adds atomically (a negative amount gives back), and returns the new totals. */
  add(amount: Spend): Promise<Spend>;
}

export interface Spend {
  tokens: number;
  usd: number;
}
