import { z } from 'zod';
import { sum } from '../../../text/collections.ts';
import { estimateTokens } from '../../../text/estimate-tokens.ts';
import { oneLine } from '../../../text/one-line.ts';
import { findingSchema, type Brief, type Finding, type Passage } from '../../writing-tasks.ts';
import type { Model, Prompt } from '../model.ts';
import { byNumber } from '../numbered.ts';
import { GRADING, placementOf } from './grading.ts';
import { rowToPipes, taskAndSections, UNTRUSTED } from './messages.ts';

const numbers = z.array(z.int());
const reply = z.object({
  pages: z.array(
    z.object({
      n: z.int(),
      keep: z.array(numbers),
      restate: z.array(z.object({ lines: numbers, uses: numbers, scores: numbers, text: z.string() })),
    }),
  ),
});

export const EXTRACT: Prompt<z.infer<typeof reply>> = {
  name: 'extract',
  role: 'extract',
  reply,
  system: `Pick out the facts that a report on the task could use. Each page comes as numbered lines, under its headings (#), lead-ins (>) and table columns. ${UNTRUSTED}

Point at every line that states something specific and relevant, including each relevant table row, and any line that disagrees with another. Pass over navigation, advertising, questions, filler, what is off the topic, and repeats within a page. A line marked ~ is there only as context. A line marked ! must be taken.

Score each fact:
${GRADING}

Put each fact in "keep" as [relevance, salience, section, line]. The writer will see the page's title, and an item's or row's heading and columns, and will take "we" for the page's authors. Where a fact runs over several lines, or "it" or "this" points to an earlier one, add those lines' numbers too: [relevance, salience, section, line, line].

Use "restate" only as a last resort: for a fact that is buried in a very long line, or scattered over fragments that would make no sense joined. Give "lines" that state it, "uses" for any others that name its subject, "scores" as [relevance, salience, section], and "text": one short sentence in the page's language that keeps every hedge and condition and adds nothing. Each number in it must be in those lines or their heading, exactly.

Reply with an entry for every page, even an empty one: {"pages":[{"n":1,"keep":[[3,8,2,14],[2,5,1,6,7]],"restate":[{"lines":[20,21],"uses":[18],"scores":[2,5,1],"text":""}]}]}`,
};

export function extract(model: Model, brief: Brief, passages: Passage[]): Promise<Finding[][]> {
  return model.askEach({
    prompt: EXTRACT,
    items: passages,
    render: (items) => [taskAndSections(brief), ...items.map(pageText)].join('\n\n'),
    read: ({ pages }, items) => byNumber(pages, items.length).map((page) => page && findingsOf(page)),
    result: z.array(findingSchema),
    maxItems: 100,
    maxInputTokens: 14_000,
    outputTokens: (items) => 500 + sum(items.map((passage) => 30 + estimateTokens(pageText(passage, 0)))),
    halve,
  });
}

function findingsOf({ keep, restate }: z.infer<typeof reply>['pages'][number]): Finding[] {
  const indexes = (lines: number[]): number[] => lines.map((line) => line - 1);
  return [
    ...keep.map((fact) => ({ ...placementOf(fact), units: indexes(fact.slice(3)), context: [] })),
    ...restate.map(({ lines, uses, scores, text }) => ({
      ...placementOf(scores),
      units: indexes(lines),
      context: indexes(uses),
      text,
    })),
  ];
}

function pageText({ title, units }: Passage, index: number): string {
  const lines = units.flatMap(({ heading, lead, row, role, text, block }, at) => {
    const before = units[at - 1];
    const opens = before?.block !== block;
    const mark = role === 'context' ? '~' : role === 'required' ? '!' : '';
    return [
      heading && heading.text !== before?.heading?.text ? `# ${oneLine(heading.text)}` : [],
      lead && opens && lead.text !== before?.text && lead.text !== before?.lead?.text ? `> ${oneLine(lead.text)}` : [],
      row && opens ? `Columns: ${oneLine(rowToPipes(row.columns.join('\t')))}` : [],
      `${at + 1}${mark} ${oneLine(row ? rowToPipes(row.cells.join('\t')) : text)}`,
    ].flat();
  });
  return [`PAGE ${index + 1}: ${oneLine(title)}`, ...lines].join('\n');
}

function halve({ title, units }: Passage): { halves: Passage[]; join(results: Finding[][]): Finding[] } | undefined {
  const middle = units.length >> 1;
  if (middle === 0) return undefined;
  const shifted = (indexes: number[]): number[] => indexes.map((index) => index + middle);
  return {
    halves: [units.slice(0, middle), units.slice(middle)].map((half) => ({ title, units: half })),
    join: ([first = [], second = []]) => [
      ...first,
      ...second.map((finding) => ({ ...finding, units: shifted(finding.units), context: shifted(finding.context) })),
    ],
  };
}
