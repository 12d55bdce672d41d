import { sum } from '../../text/collections.ts';
import { UnreadableError } from '../document.ts';
import { MAX_MARKUP_BYTES, megabytes } from '../limits.ts';
import { listZip, type ZipEntry } from '../zip.ts';

const COMPOUND_FILE = Buffer.from('d0cf11e0', 'hex');
const ENCRYPTED_STREAM = Buffer.from('EncryptedPackage', 'utf16le');

/** The container of the older Office formats, and of any Office file that has a password. */
export function isCompoundFile(bytes: Uint8Array): boolean {
  return COMPOUND_FILE.equals(bytes.subarray(0, COMPOUND_FILE.length));
}

/** The parts of an Office file by path, once it is known to be safe to hand to a parser. */
export async function openPackage(bytes: Uint8Array): Promise<Map<string, ZipEntry>> {
  if (isCompoundFile(bytes)) {
    throw new UnreadableError(
      Buffer.from(bytes).includes(ENCRYPTED_STREAM)
        ? 'encrypted: save it again without a password or sensitivity label'
        : 'an older Office format under a newer name: open it and save it again',
    );
  }
  const entries = await listZip(bytes).catch((cause: unknown) => {
    throw new UnreadableError('corrupt: it is cut short, or is not an Office file', { cause });
  });
  const markup = sum(entries.map((entry) => (/\.(?:xml|rels)$/i.test(entry.path) ? entry.bytes : 0)));
  if (markup > MAX_MARKUP_BYTES) {
    throw new UnreadableError(
      `too large: its text unpacks to ${megabytes(markup)}, over ${megabytes(MAX_MARKUP_BYTES)}`,
    );
  }
  return new Map(entries.map((entry) => [entry.path, entry]));
}
