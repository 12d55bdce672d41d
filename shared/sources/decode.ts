import { isUtf8 } from 'node:buffer';

/** A file's text, with LF line ends. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  return withLineFeeds(isUtf8(bytes) ? new TextDecoder().decode(bytes) : await decodeLegacy(bytes));
}

async function decodeLegacy(bytes: Uint8Array): Promise<string> {
  const [{ detect }, { default: iconv }] = await Promise.all([import('chardet'), import('iconv-lite')]);
  return iconv.decode(bytes, detect(bytes) ?? 'windows-1252');
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
