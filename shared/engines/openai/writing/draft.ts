import { oneLine } from '../../../text/one-line.ts';
import type { DraftBlock, DraftRequest } from '../../writing-tasks.ts';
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
import { factList, taskLines, topicText } from './messages.ts';

export const DRAFT: Prompt<BlocksReply> = {
  name: 'draft',
  role: 'draft',
  reply: blocksReply,
  system: `Write one section of an analyst's report for a busy decision maker, from the facts given.

Open with the section's most important finding. Then build short paragraphs, each with one point and led by it, in an order that argues rather than lists: set related facts side by side, show how they compare, and note the limits that the facts themselves state. Join facts from different sources where they bear on the same point, and vary the sentences; keep each under about 40 words. Use a table when three or more things share the same measures, with a sentence before it on what it shows and no empty columns; use a list only for steps or parallel items. Give the substance of every starred fact, with its figures, once. Use the unstarred ones wherever they add substance or explain. Write no heading, preamble or recap, and nothing about what is missing.

${HOUSE_RULES}

${BLOCKS_FORM}`,
};

export async function draft(model: Model, { brief, topic, facts, words }: DraftRequest): Promise<DraftBlock[]> {
  const message = [
    taskLines(brief),
    `THIS SECTION: ${topicText(topic)}`,
    `LANGUAGE: ${oneLine(brief.language)}`,
    `LENGTH: up to ${lengthIn(brief.language, words)}`,
    '',
    factList(facts),
  ];
  return blocksOf(await model.ask(DRAFT, message.join('\n'), { outputTokens: tokensFor(words) }));
}
