import { access, constants, readdir, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../errors.ts';
import type { Context } from '../flows/flow.ts';
import { STATE_FOLDER } from '../sources/layout.ts';
import { errorCode, ifPresent } from '../stores/file-errors.ts';
import { fileBlobs, fileTable, writerOf } from '../stores/files.ts';
import type { BlobStore } from '../stores/store.ts';

/** The table item that says which kind of job a folder belongs to. */
export const JOB_KEY = 'job';
const STRAY = /^(?:\.DS_Store|\._.*|\.gitkeep|\.keep|\.gitignore|\.directory|thumbs\.db|desktop\.ini|lost\+found)$/i;

export type FolderStores = Pick<Context, 'blobs' | 'table' | 'output'>;

export function folderStores(out: string): FolderStores {
  const state = join(out, STATE_FOLDER);
  return { blobs: fileBlobs(join(state, 'blobs')), table: fileTable(state), output: fileBlobs(out) };
}

/** The name of the flow that has used the folder, if one has. */
export async function jobIn(out: string): Promise<string | undefined> {
  return (await folderStores(out).table.getMany([JOB_KEY]))[0];
}

/** Refuses a folder that holds other work. Nothing is created until the job first writes, so a refusal leaves no trace. */
export async function openOutputFolder(out: string, job: string): Promise<FolderStores> {
  await requireWritableFolder(resolve(out));
  const owner = await jobIn(out);
  if (owner === undefined) await requireEmpty(out);
  else requireOwner(out, owner, job);
  await removeAbandonedDrafts(out);

  const { blobs, table, output } = folderStores(out);
  let claimed = owner === undefined ? undefined : Promise.resolve();
  const claim = (): Promise<void> =>
    (claimed ??= table.create(JOB_KEY, job).then(async () => requireOwner(out, await jobIn(out), job)));
  const claiming = (store: BlobStore): BlobStore => ({
    ...store,
    put: (key, content) => claim().then(() => store.put(key, content)),
  });
  return {
    blobs: claiming(blobs),
    output: claiming(output),
    table: {
      ...table,
      putMany: (items) => claim().then(() => table.putMany(items)),
      create: (key, value) => claim().then(() => table.create(key, value)),
    },
  };
}

function requireOwner(out: string, owner: string | undefined, job: string): void {
  if (owner !== job)
    throw new InputError(`${out} holds another kind of job (${owner}). Give this ${job} its own --out folder.`);
}

/** The folder, or the nearest one above it that exists. */
async function requireWritableFolder(path: string): Promise<void> {
  try {
    const stats = await ifPresent(stat(path));
    if (!stats) return await requireWritableFolder(dirname(path));
    if (!stats.isDirectory()) throw new InputError(`${path} is a file. Name a new or empty folder with --out.`);
    await access(path, constants.W_OK);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${path} cannot be written to (${errorCode(error)}). Name another folder with --out.`);
  }
}

async function namesIn(folder: string): Promise<string[]> {
  return (await ifPresent(readdir(folder))) ?? [];
}

async function requireEmpty(out: string): Promise<void> {
  const others = (await namesIn(out)).filter((name) => name !== STATE_FOLDER && !STRAY.test(name));
  if (others.length === 0) return;
  const shown = others.slice(0, 3).join(', ') + (others.length > 3 ? ` and ${others.length - 3} more` : '');
  throw new InputError(`${out} holds files that are not Factline's (${shown}). Name a new or empty folder with --out.`);
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return errorCode(error) !== 'ESRCH';
  }
}

/** A killed process may leave a half-written file among the ones that users see. */
async function removeAbandonedDrafts(out: string): Promise<void> {
  for (const name of await namesIn(out)) {
    const writer = writerOf(name);
    if (writer !== undefined && !isRunning(writer)) await rm(join(out, name), { force: true });
  }
}
