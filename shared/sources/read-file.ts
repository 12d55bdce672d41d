import { posix } from 'node:path';
import { failed, reasonOf, skipped, type Reader, type Unread } from './document.ts';
import { makeSource, unreadSource } from './make-source.ts';
import type { Source } from './source.ts';

const FORMATS: [extensions: string[], load: () => Promise<{ read: Reader }>][] = [
  [['md', 'markdown', 'mdx', 'txt', 'text', 'rst', 'log', 'sse', ''], () => import('./readers/text.ts')],
  [['json', 'jsonl', 'ndjson'], () => import('./readers/json.ts')],
  [['csv', 'tsv'], () => import('./readers/csv.ts')],
  [['html', 'htm', 'xhtml'], () => import('./readers/html.ts')],
  [['pdf'], () => import('./readers/pdf/index.ts')],
  [['docx', 'docm'], () => import('./readers/office/word.ts')],
  [['xlsx', 'xlsm', 'xlsb', 'xls', 'ods'], () => import('./readers/office/excel.ts')],
  [['pptx', 'pptm', 'ppsx'], () => import('./readers/office/powerpoint.ts')],
];
const SAVE_AS = new Map(
  Object.entries({
    doc: 'docx',
    rtf: 'docx',
    odt: 'docx',
    pages: 'docx',
    ppt: 'pptx',
    odp: 'pptx',
    numbers: 'xlsx',
    mhtml: 'html',
  }),
);

function extensionOf(path: string): string {
  return posix.extname(path).slice(1).toLowerCase();
}

function loaderFor(path: string): (() => Promise<{ read: Reader }>) | undefined {
  return FORMATS.find(([extensions]) => extensions.includes(extensionOf(path)))?.[1];
}

/** Why no reader takes the file, if none does. */
export function unsupported(path: string): Unread | undefined {
  if (loaderFor(path)) return undefined;
  const extension = extensionOf(path);
  const advice = SAVE_AS.get(extension);
  return skipped(`unsupported format: .${extension}${advice ? `; save it as .${advice}` : ''}`);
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
