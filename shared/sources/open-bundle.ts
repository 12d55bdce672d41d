import { readFile, realpath, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../errors.ts';
import type { Bundle } from '../stores/bundle.ts';
import { folderBundle } from './folder-bundle.ts';
import { readDocuments } from './read-file.ts';
import { settingsSchema } from './settings.ts';

export const memoryBundleSchema = z.object({
  task: z.string().optional(),
  settings: settingsSchema.optional(),
  sources: z.array(
    z.object({
      url: z.string().optional(),
      path: z.string().optional(),
      title: z.string().optional(),
      date: z.string().optional(),
      /** Markdown or plain text; or CSV, if `path` says so. */
      content: z.string(),
    }),
  ),
});
export type MemoryBundle = z.input<typeof memoryBundleSchema>;

/** Opens a folder, a `.zip`, one file, or sources in memory. `ignore` names folders inside it that hold no sources. */
export async function openBundle(input: string | MemoryBundle, options: { ignore?: string[] } = {}): Promise<Bundle> {
  if (typeof input !== 'string') return memoryBundle(input);
  const stats = await stat(input).catch((cause: unknown) => {
    throw new InputError(`There is no file or folder ${input}. A bundle is a folder, a .zip or one file.`, { cause });
  });
  if (!stats.isDirectory()) {
    return { list: async () => [{ path: basename(input), bytes: stats.size }], read: () => readFile(input) };
  }
  const ignored = await Promise.all((options.ignore ?? []).map((path) => realpath(path).catch(() => resolve(path))));
  return folderBundle(await realpath(input), new Set(ignored));
}

async function memoryBundle(input: MemoryBundle): Promise<Bundle> {
  const parsed = memoryBundleSchema.safeParse(input);
  if (!parsed.success) throw new InputError(`The bundle is not valid.\n${z.prettifyError(parsed.error)}`);
  const { task, settings, sources } = parsed.data;
  const lines = await Promise.all(
    sources.map(async (source) => JSON.stringify({ ...source, content: await markdownOf(source) })),
  );
  const files = new Map([['sources.jsonl', Buffer.from(lines.join('\n'))]]);
  if (sources.length === 0) files.clear();
  if (task !== undefined) files.set('task.md', Buffer.from(task));
  if (settings) files.set('factline.json', Buffer.from(JSON.stringify(settings)));
  return {
    list: async () => [...files].map(([path, content]) => ({ path, bytes: content.length })),
    read: async ({ path }) => files.get(path)!,
  };
}

/** A CSV file's content may be passed as it is, or already turned into Markdown. */
async function markdownOf({ path = '', content }: MemoryBundle['sources'][number]): Promise<string> {
  const isRows = /^[^#|\s].*(?:\r?\n[^|\r\n].*)+$/.test(content.trim());
  if (!/\.[ct]sv$/i.test(path) || !isRows) return content;
  const { documents } = await readDocuments(path, Buffer.from(content), 0);
  return documents.map(({ text }) => text).join('\n\n') || content;
}
