import type { Node, RootContent } from 'mdast';
import { defuseMarkers } from '../../facts/markers.ts';
import type { Block, Sentence } from '../../facts/section.ts';
import { plainText } from '../../text/plain-text.ts';
import { splitSentences } from '../../text/sentences.ts';
import { tableHead } from '../markdown/report.ts';
import { essence, type KnownSentences } from './known-sentences.ts';

const AFTER_A_SENTENCE = /[.!?。！？\]"'”’)）*_]/;

export function sourceOf(node: Node, markdown: string): string {
  return markdown.slice(node.position!.start.offset, node.position!.end.offset);
}

/** A block of an edited copy, as the sentences that it kept and those that a person typed. */
export function readBlock(node: RootContent, markdown: string, known: KnownSentences): Block {
  const source = sourceOf(node, markdown);
  const whole = (typed: string, text = plainText(typed)): Sentence => known.takeWhole(typed) ?? personal(typed, text);
  switch (node.type) {
    case 'paragraph':
      return { kind: 'paragraph', sentences: readParagraph(source, known) };
    case 'list':
      return { kind: 'list', sentences: node.children.map((item) => whole(sourceOf(item, markdown))) };
    case 'table': {
      const [columns, ...rows] = node.children.map((row) =>
        row.children.map((cell) => plainText(sourceOf(cell, markdown).replace(/^\||(?<!\\)\|$/g, ''))),
      );
      const sentences = rows.map((cells, index) =>
        whole(sourceOf(node.children[index + 1]!, markdown), cells.join('\t')),
      );
      const head = source.split('\n', 2);
      const table: Block = { kind: 'table', columns, sentences };
      // Padding that a formatter added to our table is no edit.
      const ours = sentences.some(({ typed }) => typed === undefined) && !head[1]!.includes(':');
      const same = ours && essence(tableHead(table).split('\n')[0]!) === essence(head[0]!);
      return same ? table : { ...table, typedHeader: head.join('\n') };
    }
    default:
      return { kind: node.type === 'heading' ? 'heading' : 'paragraph', sentences: [whole(source)] };
  }
}

function readParagraph(source: string, known: KnownSentences): Sentence[] {
  const offsets = Array.from(source.matchAll(/[^\s\\]/g), ({ index }) => index);
  const text = offsets.map((offset) => source[offset]).join('');
  const sentences: Sentence[] = [];
  let typedFrom = 0;
  for (let position = 0; position < text.length;) {
    const atStart = position === 0 || AFTER_A_SENTENCE.test(text[position - 1]!);
    const found = atStart ? known.takeAt(text, position) : undefined;
    if (!found) {
      position++;
      continue;
    }
    sentences.push(...typedSentences(source.slice(typedFrom, offsets[position]).replace(/\\$/, '')), found.sentence);
    position += found.length;
    typedFrom = offsets[position - 1]! + 1;
  }
  return [...sentences, ...typedSentences(source.slice(typedFrom))];
}

/** Cuts at sentence starts only, so that no character is lost. A citation after a full stop stays with its sentence. */
function typedSentences(run: string): Sentence[] {
  const ends = splitSentences(run)
    .slice(0, -1)
    .map(({ end }) => end + (/^(?: ?\[\d{1,6}\])*/.exec(run.slice(end, end + 200))?.[0].length ?? 0));
  return [0, ...ends].flatMap((start, index) => {
    const piece = run.slice(start, ends[index]);
    const typed = piece.trim();
    const spacing = piece.slice(0, piece.indexOf(typed));
    return typed ? { ...personal(typed, plainText(typed)), spacing: spacing || (start > 0 ? '' : undefined) } : [];
  });
}

function personal(typed: string, text: string): Sentence {
  return {
    id: '',
    text: defuseMarkers(text),
    facts: [],
    derivations: [],
    verdict: 'unjudged',
    author: 'person',
    typed,
  };
}
