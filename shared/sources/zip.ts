import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { decodeText } from './decode.ts';
import { reasonOf, UnreadableError } from './document.ts';
import { MAX_FILES } from './limits.ts';

const UTF8_NAME_FLAG = 0x800;
const FILE_TYPE_MASK = 0o170000;
const SYMBOLIC_LINK = 0o120000;

export interface ZipEntry {
  path: string;
  /** Unpacked. Reading stops with an error if the entry holds more than it declares. */
  bytes: number;
  read(): Promise<Uint8Array>;
}

/** An archive's files. Nothing is unpacked until it is read, and nothing is written to disk. */
export async function listZip(bytes: Uint8Array): Promise<ZipEntry[]> {
  const { default: yauzl } = await import('yauzl');
  // Names are decoded here because yauzl would refuse a whole archive for one bad name.
  const zip = await yauzl.fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), {
    decodeStrings: false,
  });
  if (zip.entryCount > 4 * MAX_FILES) throw new UnreadableError(`too many entries: ${zip.entryCount}`);
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);

  // Windows writes names in the machine's code page, which is easier to tell from all of them than from one.
  const unmarked = entries.filter((entry) => !(entry.generalPurposeBitFlag & UTF8_NAME_FLAG));
  const names = await decodeText(Buffer.concat(unmarked.flatMap((entry) => [entry.fileNameRaw, Buffer.from('/\n')])));
  const decoded = new Map(names.split('/\n').map((name, index) => [unmarked[index], name]));
  return entries
    .map((entry) => ({
      path: (decoded.get(entry) ?? entry.fileNameRaw.toString()).replaceAll('\\', '/').replace(/^\.\//, ''),
      bytes: entry.uncompressedSize,
      read: () => readEntry(zip, entry),
    }))
    .filter(({ path }) => path !== '' && !path.endsWith('/'));
}

async function readEntry(zip: ZipFile, entry: Entry): Promise<Uint8Array> {
  if (entry.isEncrypted()) throw new UnreadableError('encrypted: zip it again without a password');
  if (((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === SYMBOLIC_LINK) {
    throw new UnreadableError('a symbolic link in an archive is not followed');
  }
  const content = await zip
    .openReadStreamPromise(entry)
    .then(buffer)
    .catch((error: unknown) => {
      throw new UnreadableError(reasonOf(error));
    });
  if (crc32(content) !== entry.crc32) throw new UnreadableError('corrupt: its checksum is wrong');
  return content;
}
