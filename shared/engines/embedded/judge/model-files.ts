import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError, RunStoppedError } from '../../../errors.ts';
import { sum } from '../../../text/collections.ts';
import { sha256 } from '../../../text/hash.ts';

export interface ModelFile {
  /** Within the model's repository, and within a folder that holds a copy of it. */
  path: string;
  bytes: number;
  sha256: string;
}

export interface ModelSource {
  repository: string;
  files: ModelFile[];
}

export interface ModelOptions {
  /** A folder that holds the model already. Nothing is downloaded when it is given. */
  modelDir?: string;
  signal: AbortSignal;
  onDownload?(doneBytes: number, totalBytes: number): void;
}

const STALL_MS = 60_000;

/** The content of each file, checked against its hash. Those that the user's cache lacks are downloaded first. */
export async function readModelFiles(source: ModelSource, options: ModelOptions): Promise<Buffer[]> {
  const { modelDir } = options;
  if (modelDir !== undefined) return Promise.all(source.files.map((file) => readGiven(modelDir, file, source)));

  const folder = join(cacheFolder(), 'factline', 'models', source.repository);
  const cached = await Promise.all(source.files.map((file) => readIntact(join(folder, file.path), file)));
  const missing = source.files.filter((_, index) => !cached[index]);
  const totalBytes = sum(missing.map((file) => file.bytes));
  let doneBytes = 0;
  for (const file of missing) {
    const url = `${(process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '')}/${source.repository}/resolve/main/${file.path}`;
    try {
      await download(url, join(folder, file.path), file, options.signal, (bytes) =>
        options.onDownload?.((doneBytes += bytes), totalBytes),
      );
    } catch (cause) {
      options.signal.throwIfAborted();
      throw new RunStoppedError(
        `Could not download the judge's model from ${url}: ${describe(cause)}. Run again, or put a copy of ${source.repository} in a folder and name it with --model-dir.`,
        { cause },
      );
    }
  }
  return Promise.all(source.files.map(async (file, index) => cached[index] ?? readFile(join(folder, file.path))));
}

function cacheFolder(): string {
  const usual = process.platform === 'darwin' ? join(homedir(), 'Library', 'Caches') : join(homedir(), '.cache');
  return process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || usual;
}

async function readIntact(path: string, file: ModelFile): Promise<Buffer | undefined> {
  if (!existsSync(path)) return undefined;
  const content = await readFile(path);
  return sha256(content) === file.sha256 ? content : undefined;
}

/** A user's folder may be a copy of the repository, or hold the files side by side. */
async function readGiven(folder: string, file: ModelFile, { repository }: ModelSource): Promise<Buffer> {
  const path = [join(folder, file.path), join(folder, basename(file.path))].find((place) => existsSync(place));
  const content = path && (await readIntact(path, file));
  if (content) return content;
  const fault = path
    ? `${path} is damaged or another version (its SHA-256 should be ${file.sha256})`
    : `${folder} has no ${file.path}`;
  throw new InputError(`Cannot read the judge's model: ${fault}. Get that file from ${repository} on Hugging Face.`);
}

/** The file takes its name only when it is whole and right, so runs that overlap or die leave no bad copy. */
async function download(
  url: string,
  path: string,
  file: ModelFile,
  signal: AbortSignal,
  onBytes: (bytes: number) => void,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const partial = `${path}.${randomUUID()}.part`;
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error(`no data for ${STALL_MS / 1000} s`)), STALL_MS);
  try {
    const response = await fetch(url, { signal: AbortSignal.any([signal, stalled.signal]) });
    const { body } = response;
    if (!response.ok || !body) throw new Error(`the server answered ${response.status}`);
    const hash = createHash('sha256');
    let received = 0;
    await pipeline(async function* () {
      for await (const chunk of body) {
        if ((received += chunk.length) > file.bytes) throw new Error('the file is larger than the expected one');
        timer.refresh();
        hash.update(chunk);
        onBytes(chunk.length);
        yield chunk;
      }
    }, createWriteStream(partial));
    if (hash.digest('hex') !== file.sha256) throw new Error('its SHA-256 is not the expected one');
    await rename(partial, path);
  } finally {
    clearTimeout(timer);
    await rm(partial, { force: true });
  }
}

/** `fetch` says only "fetch failed", and keeps the reason in the cause. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? `${error.message} (${error.cause.message})` : error.message;
}
