import { basename } from 'node:path';
import type { Audit } from '../audit/audit.ts';
import { withLineFeeds } from '../sources/decode.ts';
import { readReport } from '../sources/read-report.ts';
import { readInput } from './read-input.ts';

/** The path of a Markdown, text, Word, HTML or PDF file, or Markdown in memory. */
export type ReportInput = string | { markdown: string };

export async function openReport(input: ReportInput): Promise<Audit['report']> {
  if (typeof input !== 'string') return { name: 'report.md', markdown: withLineFeeds(input.markdown) };
  return { name: basename(input), markdown: await readReport(input, await readInput(input)) };
}
