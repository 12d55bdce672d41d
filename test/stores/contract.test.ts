import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { fileBlobs, fileTable } from '../../shared/stores/files.ts';
import { memoryBlobs, memorySpend, memoryTable } from '../../shared/stores/memory.ts';
import { blobStoreContract, spendContract, tableContract } from './contract.ts';

// The AWS stores pass the same suite in test/aws/.

const root = mkdtempSync(join(tmpdir(), 'factline-stores-'));
const folder = () => mkdtempSync(join(root, 'store-'));
afterAll(() => rmSync(root, { recursive: true }));

blobStoreContract('memory', memoryBlobs);
blobStoreContract('file', () => fileBlobs(folder()));
tableContract('memory', memoryTable);
tableContract('file', () => fileTable(folder()));
spendContract('memory', memorySpend);
