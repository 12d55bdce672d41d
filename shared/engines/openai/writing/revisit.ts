import { z } from 'zod';
import { oneLine } from '../../../text/one-line.ts';
import type { Amendment, NumberedLine, RevisitRequest } from '../../composer.ts';
import { halves } from '../fill-calls.ts';
import type { Model, Prompt } from '../model.ts';
import { blocksOf, blocksSchema, formLines, lengthIn, tokensFor } from './blocks-reply.ts';
import { HOUSE_RULES } from './house-rules.ts';
import { localNumbers, mapCells } from './local-numbers.ts';
import { factList, rowFromPipes, rowToPipes } from './messages.ts';

const FEWEST = { lines: 20, facts: 8 };
const MOST_WORDS_REWRITTEN = 4000;

const reply = z.object({
  notes: z.string(),
  conclusion: z.enum(['holds', 'changed']),
  rewrite: z.array(z.object({ n: z.int(), text: z.string(), because: z.array(z.int()) })),
  add: z.array(z.object({ after: z.int(), text: z.string() })),
  insert: z.array(z.object({ after: z.int(), heading: z.string(), blocks: blocksSchema })),
  news: z.array(z.string()),
});
type RevisitReply = z.infer<typeof reply>;

export const REVISIT: Prompt<RevisitReply> = {
  name: 'revisit',
  role: 'draft',
  reply,
  system: `You are the editor of this published report, and things have changed since. Make it say what a report written today would say, with the fewest edits. Read every line: a change can overturn the answer, or falsify a heading, comparison, ranking, total, tense, gap or piece of advice that does not cite it. Leave each line that is still right exactly as it is, and do not improve its style.

- notes: first, for yourself, in under 80 words: what changed and what follows from it.
- conclusion: "changed" only if the task's first question now has another answer: another choice or leader, no for yes, other advice, or another figure where it asks for just that. If that answer stands it "holds", however much its figures, rivals or grounds have moved.
- rewrite: the new text of each line that is now wrong, misleading or incomplete, or "" to delete it; "because" numbers the facts that call for it. State how things stand now. Only "news" speaks of the last edition. A line marked BY HAND is not yours to change.
- add: one sentence, item or row in the same block, after that line; after a block's [opening] line it comes first. Add only what a fresh report would hold. A table keeps its columns and its order: a new row goes where that order puts it, and a row that no longer belongs goes.
- insert: only where no block will do, new blocks such as {"kind":"paragraph","lines":[""]} (or list, or table with its column names first), under a new heading or "".
- A reader may stop at the summary, so it must give any decisive new fact, with its figure or date.
- Stay within the length by deleting what matters least.
- news: for someone who read the last edition, a few short sentences, most important first and under 110 words in all: what changed, from what to what, and what that means for the answer. Each cites today's facts. Give none if only wording has changed.

${HOUSE_RULES}

Cells are parted by |. Keep the markers of a line that you rewrite, even those whose facts are not listed; {{0}} has been withdrawn. Reply as {"notes":"","conclusion":"holds","rewrite":[{"n":4,"text":"One sentence {{1}}.","because":[1]}],"add":[{"after":7,"text":""}],"insert":[{"after":9,"heading":"","blocks":[]}],"news":[""]}`,
};

/** Which lines one call may edit, and how many of the facts it sees. */
interface RevisitPart {
  open: number[];
  listed: number;
}

export async function revisit(model: Model, request: RevisitRequest): Promise<Amendment | undefined> {
  const { lines, facts, listed, words } = request;
  const [answer] = await model.askEach<RevisitPart, RevisitReply, RevisitReply | null>({
    prompt: REVISIT,
    items: [{ open: [...lines.keys()], listed }],
    render: ([part]) => message(request, part!),
    read: (given, [part]) => [{ ...given, rewrite: given.rewrite.filter(({ n }) => part!.open.includes(n - 1)) }],
    result: reply.nullable(),
    maxItems: 1,
    maxInputTokens: Infinity,
    outputTokens: () => 1000 + tokensFor(Math.min(words, MOST_WORDS_REWRITTEN)),
    halve(part) {
      if (part.listed > Math.max(FEWEST.facts, part.open.length))
        return { halves: [{ ...part, listed: part.listed >> 1 }], join };
      if (part.open.length <= FEWEST.lines) return undefined;
      return { halves: halves(part.open).map((open) => ({ ...part, open })), join };
    },
    otherwise: () => null,
    refused: () => ({ result: null, what: 'to revisit the report' }),
  });
  if (!answer) return undefined;

  const { toStored } = localNumbers(facts);
  const cellsOf = (text: string): string[] => toStored(rowFromPipes(text));
  return {
    holds: answer.conclusion === 'holds',
    rewrites: answer.rewrite.map(({ n, text, because }) => ({
      line: n - 1,
      cells: cellsOf(text),
      because: because.flatMap((number) => facts[number - 1]?.id ?? []),
    })),
    additions: answer.add.map(({ after, text }) => ({ after: after - 1, cells: cellsOf(text) })),
    insertions: answer.insert.map(({ after, heading, blocks }) => ({
      after: after - 1,
      heading,
      blocks: mapCells(blocksOf({ blocks }), toStored),
    })),
    news: toStored(answer.news),
  };
}

function message({ brief, facts, lines, words, length, occasions }: RevisitRequest, part: RevisitPart): string {
  const { toLocal } = localNumbers(facts);
  const shown = [...facts.keys()].slice(0, part.listed);
  const fresh = shown.filter((index) => facts[index]!.isNew).map((index) => `f${index + 1}`);
  const lineAt = (index: number): string[] => {
    const { role, cells, note } = lines[index]!;
    const text = rowToPipes(toLocal(cells)).replaceAll('}}{{CITE:f', ',').replaceAll('{{CITE:f', '{{');
    return [`${index + 1} ${opener(role)}${text}`.trim(), ...(note ? [`  NOTE: ${oneLine(note)}`] : [])];
  };
  return [
    ...formLines(brief, words),
    '',
    factList(facts, shown),
    '',
    'SINCE THE LAST EDITION:',
    ...(fresh.length > 0 ? [`- New or changed: ${fresh.join(', ')}`] : []),
    ...occasions.map((occasion) => `- ${oneLine(occasion)}`),
    '',
    part.open.length < lines.length
      ? 'PART OF THE REPORT; add only what belongs in this part, and give only its news:'
      : `THE REPORT, now ${lengthIn(brief.language, length)}:`,
    ...part.open.flatMap(lineAt),
  ].join('\n');
}

function opener(role: NumberedLine['role']): string {
  return role === 'sentence' ? '' : `[${role}] `;
}

function join(parts: (RevisitReply | null)[]): RevisitReply | null {
  const given = parts.filter((part) => part !== null);
  if (given.length === 0) return null;
  return {
    notes: '',
    conclusion: given[0]!.conclusion,
    rewrite: given.flatMap(({ rewrite }) => rewrite),
    add: given.flatMap(({ add }) => add),
    insert: given.flatMap(({ insert }) => insert),
    news: given.flatMap(({ news }) => news),
  };
}
