import { splitBlocks, type Block } from './blocks.ts';
import { endsInStop, joinWrappedLines } from './line-breaks.ts';
import { plainText } from './plain-text.ts';
import { splitSentences } from './sentences.ts';
import { readTable } from './table.ts';
import { typesettingMender, unwrapHyphens } from './typesetting.ts';
import type { Excerpt, Span, Unit } from './unit.ts';

const MAX_LABEL_CHARACTERS = 100;
const MAX_LEAD_CHARACTERS = 300;

type Reader = (span: Span) => Excerpt;

/** Every sentence, list item and table row of a Markdown text, in order. Headings and code are not units. */
export function splitUnits(text: string): Unit[] {
  const mend = typesettingMender(text);
  const read: Reader = ({ start, end }) => ({
    start,
    end,
    text: mend(plainText(unwrapHyphens(text.slice(start, end)))),
  });
  const units: Unit[] = [];
  let heading: Excerpt | undefined;
  /** What may introduce the next list or table. */
  let introduction: Excerpt | undefined;
  let parents: { indent: number; lead: Excerpt | undefined }[] = [];
  let number = -1;
  let previous: Block | undefined;

  const add = (unit: Omit<Unit, 'block'>, lead?: Excerpt): void => {
    if (/[\p{L}\p{N}]/u.test(unit.text))
      units.push({ ...unit, block: number, ...(heading && { heading }), ...(lead && { lead }) });
  };

  for (const block of splitBlocks(text)) {
    if (block.kind !== 'item' || previous?.kind !== 'item') {
      number++;
      parents = [{ indent: -1, lead: introduction }];
    }
    if (block.kind === 'heading') {
      const title = read(block.lines[0]!);
      heading = title.text ? { ...title, text: title.text.replace(/ #{1,6}$/, '') } : heading;
    } else if (block.kind === 'table') {
      const { caption, rows } = readTable(block.lines);
      for (const row of rows) add(row, caption ?? introduction);
    }
    introduction = undefined;
    if (block.kind === 'item') {
      while (parents.at(-1)!.indent >= block.indent) parents.pop();
      const sentences = sentencesOf(text, block, read);
      for (const sentence of sentences) add({ ...sentence, kind: 'item' }, parents.at(-1)!.lead);
      parents.push({ indent: block.indent, lead: asLead(sentences.at(-1)) ?? parents.at(-1)!.lead });
    } else if (block.kind === 'paragraph') {
      const sentences = sentencesOf(text, block, read);
      for (const sentence of sentences) add({ ...sentence, kind: 'sentence' });
      introduction = asLead(sentences.at(-1));
    }
    previous = block;
  }
  return units;
}

function sentencesOf(text: string, block: Block, read: Reader): Excerpt[] {
  return joinWrappedLines(block.lines).flatMap((run) => {
    const offset = run[0]!.start;
    // The lines of a run belong together even across a blank one.
    const joined = text.slice(offset, run.at(-1)!.end).replaceAll('\n', ' ');
    return splitSentences(joined).map(({ start, end }) => read({ start: offset + start, end: offset + end }));
  });
}

/** A line introduces what follows if it ends in a colon, points at it, or is a label or a caption. */
function asLead(sentence: Excerpt | undefined): Excerpt | undefined {
  if (!sentence?.text || sentence.text.length > MAX_LEAD_CHARACTERS) return undefined;
  const { text } = sentence;
  const points = /[:：]$|^(?:Table|表) ?\d|\b(?:following|below|as follows)\b|如下|以下|下表/i.test(text);
  return points || (!endsInStop(text) && text.length <= MAX_LABEL_CHARACTERS) ? sentence : undefined;
}
