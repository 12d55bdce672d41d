import type { SourceBlock } from './blocks.ts';
import { tally } from './collections.ts';
import type { Span } from './unit.ts';

const TURN = /^(?:\[[\d:.]{4,12}\] )?(?:\*\*)?([\p{Lu}\p{Lo}][\p{L}\d .'’-]{0,32})(?:\*\*)?(?::(?:\*\*)?(?= )|：)/u;
const LEAST_TURNS = 5;

/** In a transcript, the name that opens each turn, by where it starts. Any other text has none. */
export function turnsIn(blocks: SourceBlock[]): Map<number, Span> {
  const lines = blocks.flatMap(({ kind, lines: own }) => (kind === 'paragraph' ? own : []));
  const labelled = lines.flatMap(({ text, start }) => {
    const [label, name] = TURN.exec(text) ?? [];
    return label ? { name: name!, start, end: start + label.length } : [];
  });
  const uses = tally([labelled.map(({ name }) => name)]);
  const isTranscript = labelled.filter(({ name }) => uses.get(name)! >= LEAST_TURNS).length > lines.length / 2;
  return new Map(isTranscript ? labelled.map(({ start, end }) => [start, { start, end }]) : []);
}

/** A transcriber's note of a noise or a break, such as "{laugh}", reads as a pause. */
export function withoutNoises(text: string): string {
  return text.replace(/(?: ?\{[a-z]{3,12}\})+/g, ' …').replace(/^ … ?|(?<=:) …(?= )|(?<=[^:]) …(?= ?[.,?]?$)/g, '');
}

/** English speech without its ums and uhs, as a quotation is printed. In other languages those may be words. */
export function withoutHesitations(text: string): string {
  return text
    .replace(/(?<=^|: )(?:(?:U[mh]|Erm)(?:,| …)? )(?:(?:u[mh]|erm),? )*(\p{L})/gu, (_, next: string) =>
      next.toUpperCase(),
    )
    .replace(/ (?:u[mh]|erm)(?:,|(?![\p{L}-]))/gu, '');
}
