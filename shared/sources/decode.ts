import { isUtf8 } from 'node:buffer';

/** What editors and spreadsheets save in. Rarer encodings would only win on short files, and wrongly. */
const ENCODINGS =
  'ascii utf-8 utf-16 utf-16-le utf-16-be gb18030 big5hkscs cp932 cp949 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256';

/** A file's text, with LF line ends. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  // The libraries are slow to load, and few files need them. Zeros may be the other halves of UTF-16.
  if (isUtf8(bytes) && !bytes.includes(0)) return withLineFeeds(new TextDecoder().decode(bytes));
  const [{ decode }, { chardet }] = await Promise.all([import('iconv-lite'), import('jschardet')]);
  // All of it is looked at, because a long table's first accent may be in its last row.
  const options = { includeEncodings: ENCODINGS.split(' '), compatNames: false, maxBytes: bytes.length + 1 };
  return withLineFeeds(decode(bytes, chardet.detect(bytes, options).encoding ?? 'utf-8'));
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
