import { describe, expect, it } from 'vitest';
import { MAX_ITEM_BYTES, type BlobStore, type SpendCounter, type Table } from '../../shared/stores/store.ts';

// What every kind of store must do. Each call of `open` gives the empty store of another report.

const range = (length: number) => Array.from({ length }, (_, index) => index);

export function blobStoreContract(kind: string, open: () => BlobStore) {
  const text = async (store: BlobStore, key: string) => Buffer.from((await store.get(key))!).toString();

  describe(`${kind} blobs`, () => {
    it('has nothing under a key that was never written', async () => {
      const store = open();
      await store.put('a/b', 'x');
      expect(await store.get('a/c')).toBeUndefined();
      expect(await open().get('a/b')).toBeUndefined();
    });

    it('returns text, bytes and emptiness as they were written', async () => {
      const store = open();
      await store.put('text.md', '\uFEFFGröße 热泵\r\n');
      await store.put('bytes', Uint8Array.from(range(256)).subarray(1));
      await store.put('empty', '');
      expect(await text(store, 'text.md')).toBe('\uFEFFGröße 热泵\r\n');
      expect([...(await store.get('bytes'))!]).toEqual(range(256).slice(1));
      expect(await store.get('empty')).toHaveLength(0);
    });

    it('holds one whole version after writes that race', async () => {
      const store = open();
      const versions = range(5).map((digit) => String(digit).repeat(50_000));
      await Promise.all(versions.map((version) => store.put('key', version)));
      expect(versions).toContain(await text(store, 'key'));
      await store.put('key', 'last');
      expect(await text(store, 'key')).toBe('last');
    });

    it('lists the keys that start with a prefix, sorted', async () => {
      const store = open();
      for (const key of ['step/9', 'steps', 'step/10', 'step-2/a', 'step/in/B', 'other']) await store.put(key, '');
      expect(await store.list('step/')).toEqual(['step/10', 'step/9', 'step/in/B']);
      expect(await store.list('step')).toEqual(['step-2/a', 'step/10', 'step/9', 'step/in/B', 'steps']);
      expect(await store.list('')).toHaveLength(6);
      expect(await store.list('none/')).toEqual([]);
    });

    it('deletes the keys that it is given, whether or not they exist', async () => {
      const store = open();
      for (const key of ['a/1', 'a/2']) await store.put(key, 'x');
      await store.delete(['a/1', 'a/3']);
      await store.delete([]);
      expect(await store.get('a/1')).toBeUndefined();
      expect(await store.list('')).toEqual(['a/2']);
    });
  });
}

export function tableContract(kind: string, open: () => Table) {
  describe(`${kind} table`, () => {
    it("answers in the keys' order, with gaps and repeats", async () => {
      const table = open();
      await table.putMany([
        ['a', 'Größe 热泵'],
        ['cache/b', ''],
      ]);
      expect(await table.getMany(['cache/b', 'c', 'a', 'a'])).toEqual(['', undefined, 'Größe 热泵', 'Größe 热泵']);
      expect(await open().getMany(['a'])).toEqual([undefined]);
    });

    it('takes no keys, and more than fit in one request', async () => {
      const table = open();
      await table.putMany([]);
      expect(await table.getMany([])).toEqual([]);
      await table.putMany(range(230).map((n) => [`cache/${n}`, String(n)]));
      expect(await table.getMany(range(230).map((n) => `cache/${n}`))).toEqual(range(230).map(String));
    });

    it('keeps the last value of a key', async () => {
      const table = open();
      await table.putMany([['a', '1']]);
      await table.putMany([
        ['a', '2'],
        ['a', '3'],
      ]);
      expect(await table.getMany(['a'])).toEqual(['3']);
    });

    it('holds an item of the largest size', async () => {
      const table = open();
      await table.putMany([['shard', 'x'.repeat(MAX_ITEM_BYTES)]]);
      expect((await table.getMany(['shard']))[0]).toHaveLength(MAX_ITEM_BYTES);
    });

    it('rejects a second create of the same key, even with the same value', async () => {
      const table = open();
      await table.putMany([['put', 'old']]);
      expect(await table.create('put', 'new')).toBe(false);
      expect([await table.create('made', 'one'), await table.create('made', 'one')]).toEqual([true, false]);
      expect(await table.getMany(['put', 'made'])).toEqual(['old', 'one']);
    });

    it('lets exactly one of many racing creates win', async () => {
      const table = open();
      const won = await Promise.all(range(12).map((n) => table.create('editions/1', String(n))));
      expect(won.filter(Boolean)).toHaveLength(1);
      expect(await table.getMany(['editions/1'])).toEqual([String(won.indexOf(true))]);
    });
  });
}

export function spendContract(kind: string, open: () => SpendCounter) {
  describe(`${kind} spend counter`, () => {
    it('gives each of many racing additions a total of its own', async () => {
      const counter = open();
      const totals = await Promise.all(range(10).map(() => counter.add({ tokens: 1, usd: 0.25 })));
      expect(totals.map(({ tokens }) => tokens).sort((a, b) => a - b)).toEqual(range(11).slice(1));
      expect(await counter.add({ tokens: -4, usd: -1 })).toEqual({ tokens: 6, usd: 1.5 });
    });

    it('adds amounts of very different sizes', async () => {
      const counter = open();
      await counter.add({ tokens: 0, usd: 1234.5678 });
      expect((await counter.add({ tokens: 0, usd: 2 ** -65 })).usd).toBeCloseTo(1234.5678, 8);
    });
  });
}
