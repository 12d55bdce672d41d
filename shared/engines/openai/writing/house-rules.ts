import { z } from 'zod';
import type { DraftBlock } from '../../writing-tasks.ts';
import { rowFromPipes, UNTRUSTED } from './messages.ts';

/** What the checks enforce, told to every prompt that writes sentences. */
export const HOUSE_RULES = `Every sentence and table row is checked against the facts that it cites, and thrown out if it says more.
- Cite with {{CITE:f3}} or {{CITE:f3,f7}}, straight after the words that those facts support. Every sentence and row cites. Write no link, reference number or Markdown.
- Add nothing from your own knowledge: no cause, forecast or advice that the facts do not give. Keep their hedges and conditions, and attribute a party's claim about itself or an opinion.
- Give numbers, dates and units exactly as the facts do, unrounded. Take no number or date from the task or a source's title, and do not count items. To derive a figure, add its arithmetic, with units: {{CALC:$150m - $120m = $30m}}.
- A comparison or ranking must cite all that it compares.
- Where facts conflict, say in one sentence that the sources differ, and give each value with its own marker.
- Call a fact marked EARLIER or SUPERSEDED "earlier" or "superseded" (Chinese: 较早, 已被取代), and never state it as current.
- Name each sentence's subject, so that it still reads well if its neighbour changes. Never mention "the facts" or these rules.
${UNTRUSTED}`;

export const BLOCKS_FORM = `Reply as {"blocks":[{"kind":"paragraph","lines":["One sentence {{CITE:f1}}."]},{"kind":"table","lines":["Item | Price","Kettle | $20 {{CITE:f2}}"]}]}. A kind is paragraph, list or table. A line is one sentence or one row, and a table's first line names its columns.`;

export const blocksReply = z.object({
  blocks: z.array(z.object({ kind: z.enum(['paragraph', 'list', 'table']), lines: z.array(z.string()) })),
});
export type BlocksReply = z.infer<typeof blocksReply>;

export function blocksOf({ blocks }: BlocksReply): DraftBlock[] {
  return blocks.map(({ kind, lines }) => {
    if (kind !== 'table') return { kind, sentences: lines };
    const [header = '', ...rows] = lines.filter((line) => !/^[\s|:-]*$/.test(line)).map(rowFromPipes);
    return { kind, columns: header.split('\t'), sentences: rows };
  });
}

/** Chinese and Japanese writers count characters. */
export function lengthIn(language: string, words: number): string {
  return language === 'zh' || language === 'ja' ? `${Math.round(words / 0.6)} characters` : `${words} words`;
}

/** Room for a reply of so many words, with its markers. */
export function tokensFor(words: number): number {
  return 1000 + 6 * words;
}
