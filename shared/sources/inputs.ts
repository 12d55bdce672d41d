import { InputError } from '../errors.ts';
import { sum } from '../text/collections.ts';
import type { Bundle, BundleFile } from '../stores/bundle.ts';
import { failed, reasonOf, skipped, UnreadableError, type Unread } from './document.ts';
import { byPath, litterRoot, withoutOutputFolders, withoutWrappingFolder } from './layout.ts';
import { MAX_ARCHIVE_DEPTH, MAX_FILE_BYTES, MAX_FILES, MAX_UNPACKED_BYTES, megabytes } from './limits.ts';
import { listZip, type ZipEntry } from './zip.ts';

/** A file of the bundle, or of an archive in it. */
export interface Input {
  path: string;
  bytes: number;
  /** Absent for what came out of an archive. */
  file?: BundleFile;
  /** Set where its name or size already rules it out. */
  unread?: Unread;
  read(): Promise<Uint8Array>;
}

/** What the bundle has come to so far. */
interface Totals {
  files: number;
  unpackedBytes: number;
}

/** Every input of a bundle in path order, with archives opened. A bundle that is one archive is what that holds. */
export async function listInputs(bundle: Bundle): Promise<Input[]> {
  const files = (await bundle.list()).map((file) => ({ ...file, file, read: () => bundle.read(file) }));
  const totals = { files: 0, unpackedBytes: 0 };
  const inputs = screen(files, totals);
  const candidates = inputs.filter(({ path }) => !litterRoot(path));
  const whole = candidates.length === 1 && !candidates[0]!.path.includes('/');
  return (await expand(inputs, totals, 0, whole)).sort(byPath);
}

function screen(files: Input[], totals: Totals): Input[] {
  const inputs = new Map<string, Input>();
  for (const file of withoutOutputFolders(files)) {
    const litter = litterRoot(file.path);
    const path = (litter ?? file.path).normalize();
    const unread = litter ? skipped('hidden or system file') : refusal(file);
    // A folder of litter is one input. Two files of one name, which an archive can hold, are two.
    inputs.set(litter ?? `/${inputs.size}`, { ...file, path, unread });
  }
  totals.files += inputs.size;
  if (totals.files > MAX_FILES) {
    throw new InputError(`The bundle holds more than ${MAX_FILES} files. Split it, or join small pages as JSON Lines.`);
  }
  return [...inputs.values()];
}

function refusal({ path, bytes }: Input): Unread | undefined {
  if (/^\/|^[a-z]:\/|(?:^|\/)\.\.\//i.test(path)) return failed('its path leads outside the archive');
  if (bytes > MAX_FILE_BYTES) return failed(`too large: ${megabytes(bytes)}, over ${megabytes(MAX_FILE_BYTES)}`);
  return undefined;
}

async function expand(inputs: Input[], totals: Totals, depth: number, whole: boolean): Promise<Input[]> {
  const expanded: Input[][] = [];
  for (const input of inputs) {
    if (input.unread || !/\.zip$/i.test(input.path)) {
      expanded.push([input]);
      continue;
    }
    const entries = await entriesOf(input, depth);
    if (!Array.isArray(entries)) {
      expanded.push([{ ...input, unread: entries }]);
      continue;
    }
    const inside = screen(entries, totals);
    totals.unpackedBytes += sum(inside.map((entry) => (entry.unread ? 0 : entry.bytes)));
    if (totals.unpackedBytes > MAX_UNPACKED_BYTES) {
      throw new InputError(
        `With ${input.path}, the bundle's archives unpack to over ${megabytes(MAX_UNPACKED_BYTES)}.`,
      );
    }
    const prefix = whole ? '' : `${input.path}/`;
    const all = await expand(inside, totals, depth + 1, false);
    expanded.push(all.map((entry) => ({ ...entry, path: prefix + entry.path })));
  }
  return expanded.flat();
}

async function entriesOf(archive: Input, depth: number): Promise<ZipEntry[] | Unread> {
  if (depth >= MAX_ARCHIVE_DEPTH) return failed(`archives are nested more than ${MAX_ARCHIVE_DEPTH} deep`);
  const bytes = await tryRead(archive);
  if (!(bytes instanceof Uint8Array)) return bytes;
  try {
    const entries = await listZip(bytes);
    return entries.length > 0 ? withoutWrappingFolder(entries) : failed('empty');
  } catch (error) {
    return failed(reasonOf(error));
  }
}

/** The bytes, or why the file has none to give. A fault of the store is not the file's, so it is thrown. */
export async function tryRead(input: Pick<Input, 'read'>): Promise<Uint8Array | Unread> {
  try {
    return await input.read();
  } catch (error) {
    if (error instanceof UnreadableError) return failed(error.message);
    throw error;
  }
}
