import { decodeText } from './decode.ts';

/** A report to audit, as Markdown with its links. */
export function readReport(_name: string, bytes: Uint8Array): Promise<string> {
  return decodeText(bytes);
}
