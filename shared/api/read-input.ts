import { readFile } from 'node:fs/promises';
import { InputError } from '../errors.ts';
import { errorCode } from '../stores/file-errors.ts';

const CAUSES: Record<string, string> = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' };

/** A file that the user has named. */
export function readInput(path: string): Promise<Uint8Array> {
  return readFile(path).catch((cause: unknown) => {
    const code = String(errorCode(cause));
    throw new InputError(`${path} cannot be read: ${CAUSES[code] ?? code}.`, { cause });
  });
}
