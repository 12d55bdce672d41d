import type { Dirent } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { InputError } from '../errors.ts';
import type { Bundle, BundleFile } from '../stores/bundle.ts';
import { errorCode } from '../stores/file-errors.ts';
import { UnreadableError } from './document.ts';
import { isLitter, STATE_FOLDER } from './layout.ts';
import { MAX_FILES } from './limits.ts';

/** `root` and `ignored` are real paths. */
export function folderBundle(root: string, ignored: Set<string>): Bundle {
  return {
    async list() {
      const files: BundleFile[] = [];
      await collect(root, '', ignored, files);
      return files;
    },
    read: ({ path }) => readInside(root, path),
  };
}

async function collect(root: string, folder: string, ignored: Set<string>, files: BundleFile[]): Promise<void> {
  let entries: Dirent[];
  try {
    entries = await readdir(join(root, folder), { withFileTypes: true });
  } catch (error) {
    // What it holds is unknown, and to go on would treat those sources as deleted.
    throw new InputError(`The folder ${join(root, folder)} cannot be listed (${codeOf(error)}).`, { cause: error });
  }
  entries = entries.filter(({ name }) => !ignored.has(join(root, folder, name)));
  if (entries.some((entry) => entry.name === STATE_FOLDER && entry.isDirectory())) {
    if (folder) return;
    throw new InputError(`${root} is an output folder (it holds ${STATE_FOLDER}). Name the folder of sources instead.`);
  }
  for (const entry of entries) {
    // One past the limit is enough for the bundle to be refused.
    if (files.length > MAX_FILES) return;
    const path = folder + entry.name;
    if (entry.isDirectory() && !isLitter(entry.name)) await collect(root, `${path}/`, ignored, files);
    else files.push({ path, bytes: (await stat(join(root, path)).catch(() => undefined))?.size ?? 0 });
  }
}

async function readInside(root: string, path: string): Promise<Uint8Array> {
  try {
    const target = await realpath(join(root, path));
    if (!target.startsWith(join(root, sep))) throw new UnreadableError('a symbolic link that leads outside the bundle');
    if (!(await stat(target)).isFile()) throw new UnreadableError('not a regular file');
    return await readFile(target);
  } catch (error) {
    throw error instanceof UnreadableError ? error : new UnreadableError(`cannot be opened (${codeOf(error)})`);
  }
}

function codeOf(error: unknown): string {
  return errorCode(error) ?? String(error);
}
