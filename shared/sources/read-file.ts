import { posix } from 'node:path';
import { failed, reasonOf, skipped, type Reader, type Unread } from './document.ts';
import { makeSource, unreadSource } from './make-source.ts';
import type { Source } from './source.ts';

const FORMATS: [extensions: string[], load: () => Promise<{ read: Reader }>][] = [
  [['md', 'markdown', 'mdx', 'txt', 'text', 'rst', 'log', 'sse', ''], () => import('./readers/text.ts')],
  [['jsonl', 'ndjson'], () => import('./readers/json.ts')],
];

function extensionOf(path: string): string {
  return posix.extname(path).slice(1).toLowerCase();
}

function loaderFor(path: string): (() => Promise<{ read: Reader }>) | undefined {
  return FORMATS.find(([extensions]) => extensions.includes(extensionOf(path)))?.[1];
}

/** Why no reader takes the file, if none does. */
export function unsupported(path: string): Unread | undefined {
  return loaderFor(path) ? undefined : skipped(`unsupported format: .${extensionOf(path)}`);
}

/** The sources in a file of a supported format: at least one, which says what went wrong if anything did. */
export async function readSources(path: string, bytes: Uint8Array): Promise<{ sources: Source[]; task?: string }> {
  const { read } = await loaderFor(path)!();
  try {
    const { documents, task } = bytes.length > 0 ? await read(bytes, path) : { documents: [], task: undefined };
    if (documents.length === 0) return { sources: [unreadSource(path, failed('empty'))], task };
    return { sources: documents.map((document) => makeSource(path, document)), task };
  } catch (error) {
    return { sources: [unreadSource(path, failed(reasonOf(error)))] };
  }
}
