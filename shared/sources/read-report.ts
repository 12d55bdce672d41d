import { posix } from 'node:path';
import { InputError } from '../errors.ts';
import { decodeText } from './decode.ts';
import { reasonOf, UnreadableError } from './document.ts';
import { MAX_FILE_BYTES, megabytes } from './limits.ts';
import { withoutStruckText } from './markdown/look.ts';
import { isGarbled } from './usability.ts';

/** The foot of any release's pages. Their quotes, old wordings and ledger would all be judged as claims. */
const OWN_PAGE = /<\/main><footer>[^<]{0,20}Factline [^<]*<\/footer>/;

/** A report to audit, as Markdown with its links. */
export async function readReport(name: string, bytes: Uint8Array): Promise<string> {
  try {
    if (bytes.length > MAX_FILE_BYTES) throw new UnreadableError(`it is over ${megabytes(MAX_FILE_BYTES)}`);
    const text = await convert(posix.extname(name).toLowerCase(), bytes);
    if (!text.trim()) throw new UnreadableError('it is empty, or is a scan that OCR cannot read');
    if (isGarbled(text))
      throw new UnreadableError('it is not text. Give it as Markdown, text, Word (.docx), HTML or PDF');
    return text;
  } catch (cause) {
    throw new InputError(`The report ${name} cannot be read: ${reasonOf(cause)}.`, { cause });
  }
}

async function convert(extension: string, bytes: Uint8Array): Promise<string> {
  switch (extension) {
    case '.docx':
      return withoutStruckText(await (await import('./readers/office/word.ts')).readWhole(bytes));
    case '.html':
    case '.htm':
      if (OWN_PAGE.test(await decodeText(bytes)))
        throw new UnreadableError("it is a page of Factline's, with its sources' quotes in it. Give report.md instead");
      return withoutStruckText(await (await import('./readers/html.ts')).readWhole(bytes));
    case '.pdf':
      return (await import('./readers/pdf/index.ts')).readWhole(bytes);
    default:
      return decodeText(bytes);
  }
}
