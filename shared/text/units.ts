import { type SourceBlock, splitBlocks } from './blocks.ts';
import { mean } from './collections.ts';
import { footnoteFinder, isFootnote } from './footnotes.ts';
import { hasNumberedCitations } from './inline-markup.ts';
import { isEnglish } from './language.ts';
import { joinWrappedLines } from './line-breaks.ts';
import { MAX_ROW_LINES } from './lines.ts';
import { matchingRows } from './matching-rows.ts';
import { plainText } from './plain-text.ts';
import { splitSentences } from './sentences.ts';
import { turnsIn, withoutHesitations, withoutNoises } from './speakers.ts';
import { withoutStruck } from './struck.ts';
import { readHead, readRows, type SourceTableHead } from './table.ts';
import { typesettingMender, unwrapHyphens } from './typesetting.ts';
import type { Excerpt, SettingExcerpt, Span, Unit } from './unit.ts';
import { withoutDamagedFigures } from './unreadable.ts';

/** Stands before each sentence of an item whose tick box is empty. */
const EMPTY_BOX = '☐';
const OPENS_WITH_BOX = /^(?:☐|□|\[ \]) ?/;
/** What a wiki puts after each heading. */
const EDIT_LINK = / ?\[ ?(?:edit(?: source)?|编辑|編輯|編集|bearbeiten|modifier|editar) ?\]$|^(?:编辑|播报)$/i;
const POINTS_FORWARD = /\b(?:following|follows|below|these|here|folgend\w*|suivant\w*|siguientes?)\b|[如以]下|下列/i;
/** Items of this mean length are a document's clauses, and no list that one sentence sums up. */
const CLAUSE_CHARACTERS = 200;
const MAX_TABLE_NOTE_CHARACTERS = 300;
const MAX_PLAIN_NOTE_CHARACTERS = 70;
const MAX_LONG_ROWS = 500;
const MAX_TABLE_CHARACTERS = 2_000_000;

type ReadExcerpt = (span: Span) => Excerpt;

/** A table in its setting. */
export interface TableBlock extends SourceTableHead {
  /** The whole source, with struck text blanked out. */
  text: string;
  setting: SettingExcerpt[];
  /** It is too long for its rows to be units, and can only be queried. */
  isHuge: boolean;
  citesByNumber: boolean;
  notesOf(row: Span): SettingExcerpt[];
}

/**
 * Every sentence, list item and table row of a Markdown text, in order and each with its setting. Headings, code and
 * struck text are not units, nor are the rows of a huge table, but for those that best match the `sought` texts.
 */
export function splitUnits(markdown: string, sought: string[] = []): Unit[] {
  return splitText(markdown, sought).units;
}

export function splitText(markdown: string, sought: string[] = []): { units: Unit[]; tables: TableBlock[] } {
  const text = withoutStruck(markdown);
  const blocks = splitBlocks(text);
  const mend = typesettingMender(outside(text, blocks.filter(isHuge)));
  const citesByNumber = hasNumberedCitations(text);
  const turns = turnsIn(blocks);
  const hesitates = turns.size > 0 && isEnglish(text);
  const spoken = (words: string): string =>
    hesitates ? withoutHesitations(withoutNoises(words)) : withoutNoises(words);
  const read: ReadExcerpt = ({ start, end }) => {
    const words = mend(plainText(unwrapHyphens(text.slice(start, end)), citesByNumber)).replace(EDIT_LINK, '');
    return { start, end, text: withoutDamagedFigures(turns.size > 0 ? spoken(words) : words) };
  };
  const footnotesOf = footnoteFinder(text, read);

  const units: Unit[] = [];
  const tables: TableBlock[] = [];
  let headings: { level: number; line: SettingExcerpt; notes: Excerpt[] }[] = [];
  /** The sentence before this block, which may qualify all of it. */
  let introduction: Excerpt | undefined;
  let parents: { indent: number; leads: Excerpt[] }[] = [];
  let number = -1;

  const headingNotes = (unit: Span): Excerpt[] =>
    headings.flatMap(({ notes }) => notes).filter(({ start }) => start > unit.end);
  const add = (unit: Omit<Unit, 'block' | 'setting'>, leads: Excerpt[]): void => {
    if (!saysSomething(unit)) return;
    const notes = [...[unit, ...(unit.row ? [] : leads)].flatMap(footnotesOf), ...headingNotes(unit)];
    const setting = [...headings.map(({ line }) => line), ...as('lead', leads), ...as('note', notes)];
    units.push({ ...unit, block: number, setting });
  };

  for (const [index, block] of blocks.entries()) {
    const leads = introduction ? [introduction] : [];
    introduction = undefined;
    // A paragraph or a block of code that is indented under an item is part of it, and the list goes on below.
    const owner = parents.slice(1).findLast((item) => isWithin(block, item, text));
    if (block.kind !== 'item' || blocks[index - 1]?.kind !== 'item') number++;
    if (!owner && (block.kind !== 'item' || parents.length < 2)) parents = [{ indent: -1, leads }];
    if (block.kind === 'heading') {
      const [title, level] = [read(block.lines[0]!), block.level!];
      // A heading that is struck out whole still ends the section before, and warns of what stands under it.
      const struck = title.text ? '' : plainText(markdown.slice(title.start, title.end));
      const line = {
        ...title,
        text: struck ? `~~${struck}~~` : title.text.replace(/ #{1,6}$/, ''),
        role: 'heading' as const,
      };
      if (line.text)
        headings = [...headings.filter((above) => above.level < level), { level, line, notes: footnotesOf(title) }];
    } else if (block.kind === 'table') {
      const head = readHead(block.lines, citesByNumber);
      const { caption, header } = head;
      // What qualifies the whole table goes with its caption, so that it is shown once.
      const above = caption ? [...leads, caption] : leads;
      const called = [...above, header?.line ?? []].flat().flatMap(footnotesOf);
      const shared = [...above, ...called, ...noteUnder(blocks[index + 1], blocks[index + 2], read)];
      const setting = [
        ...headings.map(({ line }) => line),
        ...as('lead', shared),
        ...as('note', headingNotes(block.lines[0]!)),
      ];
      tables.push({
        ...head,
        text,
        setting,
        isHuge: isHuge(block),
        citesByNumber,
        notesOf: (row) => as('note', footnotesOf(row)),
      });
      const body = isHuge(block) ? matchingRows(head.body, sought) : head.body;
      for (const row of readRows({ header, body }, citesByNumber)) add(row, shared);
    } else if (block.kind === 'item') {
      while (parents.at(-1)!.indent >= block.indent) parents.pop();
      // So is a paragraph that introduces a nested list.
      if (parents.length > 1) parents.at(-1)!.leads.push(...leads);
      const above = parents.at(-1)!.leads;
      const sentences = sentencesOf(text, block, read);
      for (const sentence of sentences) add({ ...sentence, kind: 'item' }, above);
      parents.push({ indent: block.indent, leads: [...above, ...sentences.slice(-1)] });
    } else if (block.kind === 'paragraph') {
      const sentences = sentencesOf(text, block, read);
      const announced = [...(owner?.leads ?? []), ...leads.filter((lead) => /[:：]$/.test(lead.text))];
      let speaker: Excerpt[] = [];
      for (const sentence of sentences) {
        const turn = turns.get(sentence.start);
        add({ ...sentence, kind: 'sentence' }, turn ? announced : [...announced, ...speaker]);
        if (turn) speaker = [read(turn)];
      }
      const isApart =
        isFootnote(block.lines.at(-1)!.text) ||
        interruptsList(sentences, blocks[index + 1], text) ||
        endsPreamble(sentences, blocks.slice(index + 1, index + 6));
      introduction = isApart ? undefined : sentences.at(-1);
    }
  }
  return { units, tables };
}

/** Whether a paragraph stands between two items of a numbered list, and so belongs to the first. */
function interruptsList(sentences: Excerpt[], next: SourceBlock | undefined, text: string): boolean {
  if (next?.kind !== 'item' || !/[.。]$/.test(sentences.at(-1)?.text ?? '')) return false;
  const { start } = next.lines[0]!;
  const [, number] = /(\d+)\\?[.)、）]\s*$/.exec(text.slice(Math.max(0, start - 12), start)) ?? [];
  return Number(number) > 1 && !POINTS_FORWARD.test(sentences.at(-1)!.text);
}

/** Whether a paragraph only happens to stand before numbered clauses, as a contract's preamble does. */
function endsPreamble(sentences: Excerpt[], following: SourceBlock[]): boolean {
  const last = sentences.at(-1)?.text ?? '';
  if (sentences.length < 2 || following[0]?.kind !== 'item' || !/[.。]$/.test(last) || POINTS_FORWARD.test(last))
    return false;
  const items = following.filter(({ kind }) => kind === 'item');
  return mean(items.map(({ lines }) => lines.at(-1)!.end - lines[0]!.start)) > CLAUSE_CHARACTERS;
}

function isWithin({ kind, lines }: SourceBlock, item: { indent: number }, text: string): boolean {
  const depth = lines[0]!.indent - item.indent;
  const isSetOff = /\n\s*\n\s*$/.test(text.slice(Math.max(0, lines[0]!.start - 20), lines[0]!.start));
  return (kind === 'code' || (kind === 'paragraph' && isSetOff)) && depth >= 2 && depth <= 4;
}

function isHuge({ kind, lines }: SourceBlock): boolean {
  if (kind !== 'table' || lines.length <= MAX_LONG_ROWS) return false;
  return lines.length > MAX_ROW_LINES || lines.at(-1)!.end - lines[0]!.start > MAX_TABLE_CHARACTERS;
}

function outside(text: string, blocks: SourceBlock[]): string {
  const starts = [0, ...blocks.map(({ lines }) => lines.at(-1)!.end)];
  return starts.map((start, at) => text.slice(start, blocks[at]?.lines[0]!.start)).join('');
}

function as(role: SettingExcerpt['role'], excerpts: Excerpt[]): SettingExcerpt[] {
  const distinct = new Map(excerpts.filter(saysSomething).map((excerpt) => [excerpt.start, excerpt]));
  return Array.from(distinct.values(), (excerpt) => ({ ...excerpt, role }));
}

function saysSomething({ text }: Excerpt): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

function sentencesOf(text: string, block: SourceBlock, read: ReadExcerpt): Excerpt[] {
  return joinWrappedLines(block.lines).flatMap((run) => {
    const offset = run[0]!.start;
    // The lines of a run belong together even across a blank one. Struck text ends a sentence as a space would.
    const joined = text.slice(offset, run.at(-1)!.end).replace(/[\n\u200b]/g, ' ');
    const sentences = splitSentences(joined).map(({ start, end }) =>
      read({ start: offset + start, end: offset + end }),
    );
    if (!block.unticked && !OPENS_WITH_BOX.test(sentences[0]?.text ?? '')) return sentences;
    return sentences.map((one) => ({ ...one, text: `${EMPTY_BOX} ${one.text.replace(OPENS_WITH_BOX, '')}` }));
  });
}

/** A short line straight under a table may give its units or its limits, unless it introduces what comes next. */
function noteUnder(block: SourceBlock | undefined, next: SourceBlock | undefined, read: ReadExcerpt): Excerpt[] {
  if (block?.kind !== 'paragraph' || next?.kind === 'table' || next?.kind === 'item') return [];
  const [first, last] = [block.lines[0]!, block.lines.at(-1)!];
  if (last.end - first.start > MAX_TABLE_NOTE_CHARACTERS || isFootnote(first.text)) return [];
  const note = read({ start: first.start, end: last.end });
  // A longer one, or one with figures of its own, is a statement, unless it is set off as an aside.
  const isAside = /^(?:[*_(（]|\p{L}{1,12}[:：])/u.test(first.text);
  // A lone word in lower case is what a program left behind.
  return !/[:：]$|^\p{Ll}+$/u.test(note.text) &&
    (isAside || (!/\d/.test(note.text) && note.text.length <= MAX_PLAIN_NOTE_CHARACTERS))
    ? [note]
    : [];
}
