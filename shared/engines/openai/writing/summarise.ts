import { oneLine } from '../../../text/one-line.ts';
import type { DraftBlock, SummaryRequest } from '../../writing-tasks.ts';
import type { Model, Prompt } from '../model.ts';
import {
  BLOCKS_FORM,
  blocksOf,
  blocksReply,
  HOUSE_RULES,
  lengthIn,
  tokensFor,
  type BlocksReply,
} from './house-rules.ts';
import { taskLines } from './messages.ts';
import { bodyLines } from './report-body.ts';

export const SUMMARISE: Prompt<BlocksReply> = {
  name: 'summarise',
  role: 'draft',
  reply: blocksReply,
  system: `Write the summary that opens an analyst's report, for an executive who may read nothing else. The report follows; its sentences, with their markers, are your facts.

Answer the task in the first sentence, as far as the report allows. Then give the few findings and figures that matter most, across all parts of the task, and any conflict or caveat that could change a decision. Draw findings together in fresh, complete sentences, and copy none. Write one or two paragraphs, and nothing about what is missing.

${HOUSE_RULES}

${BLOCKS_FORM}`,
};

export async function summarise(model: Model, { brief, sections, words }: SummaryRequest): Promise<DraftBlock[]> {
  const message = [
    taskLines(brief),
    `LANGUAGE: ${oneLine(brief.language)}`,
    `LENGTH: up to ${lengthIn(brief.language, words)}`,
    '',
    ...bodyLines(sections),
  ];
  return blocksOf(await model.ask(SUMMARISE, message.join('\n'), { outputTokens: tokensFor(words) }));
}
