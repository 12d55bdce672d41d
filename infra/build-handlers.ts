import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'tsdown';
import { HANDLERS } from '../functions/runtime/contract.ts';

const ROOT = join(import.meta.dirname, '..');

/** Bundles the handlers into one folder. What they load lazily is split off, so that a cold start does not parse it. */
export async function buildHandlers(folder: string): Promise<void> {
  await build({
    config: false,
    cwd: ROOT,
    entry: HANDLERS.map((name) => `functions/${name}.ts`),
    outDir: folder,
    target: 'node20',
    deps: { alwaysBundle: () => true, onlyBundle: false },
    // The AWS SDK's CommonJS builds cannot be shaken.
    inputOptions: { resolve: { mainFields: ['module', 'main'] } },
    // Names and lines stay, because the logs give stack frames.
    outputOptions: { chunkFileNames: 'chunks/[name]-[hash].mjs', comments: { legal: true, jsdoc: false } },
    dts: false,
    report: false,
    logLevel: 'warn',
  });
  // The PDF reader looks for this package's character maps beside its own code.
  for (const part of ['package.json', 'LICENSE', 'cmaps']) {
    const path = join('node_modules/pdfjs-dist', part);
    await cp(join(ROOT, path), join(folder, path), { recursive: true });
  }
}
