import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { HANDLERS } from '../../functions/runtime/contract.ts';
import { buildHandlers } from '../../infra/build-handlers.ts';
import { sum } from '../../shared/text/collections.ts';
import { median } from '../statistics.ts';
import { atMost, figure, type Target } from '../target.ts';

const IMPORTS_TIMED = 5;

/** The file, and all that it imports before it runs. */
function eagerFiles(file: string, found = new Set<string>()): Set<string> {
  if (found.has(file)) return found;
  found.add(file);
  for (const [, path] of readFileSync(file, 'utf8').matchAll(/^import (?:.* from )?"(\.[^"]+)";$/gm)) {
    eagerFiles(join(dirname(file), path!), found);
  }
  return found;
}

/** The median over fresh processes. */
function coldImportMs(file: string): number {
  const script = `const start = performance.now();
    await import(${JSON.stringify(pathToFileURL(file))});
    process.stdout.write(String(performance.now() - start));`;
  const time = (): number =>
    Number(execFileSync(process.execPath, ['--no-warnings', '--input-type=module', '-e', script]));
  return median(Array.from({ length: IMPORTS_TIMED }, time));
}

export async function handlerSizes(folder: string): Promise<Target[]> {
  await buildHandlers(folder);
  const bytesOf = (files: Iterable<string>): number => sum([...files].map((file) => statSync(file).size));
  const all = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path));
  return [
    atMost('aws: all handlers, unzipped (MB)', bytesOf(all) / 1e6, 250),
    ...HANDLERS.flatMap((name) => {
      const file = join(folder, `${name}.mjs`);
      return [
        figure(`aws: ${name} handler, loaded at start (KB)`, bytesOf(eagerFiles(file)) / 1e3),
        atMost(`aws: ${name} handler, cold import (ms)`, coldImportMs(file), 500),
      ];
    }),
  ];
}
