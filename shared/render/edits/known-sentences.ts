import type { Report } from '../../facts/report.ts';
import type { Block, Sentence } from '../../facts/section.ts';
import { groupBy } from '../../text/collections.ts';
import { sentenceText, type Style } from '../markdown/report.ts';

const PREFIX_LENGTH = 4;

interface Known {
  sentence: Sentence;
  section: string;
  isRow: boolean;
  key: string;
}

/** What editors and formatters change without changing a word: white space, escapes and bullets. */
export function essence(markdown: string): string {
  return markdown.replace(/^\s{0,8}[-+*]\s/, '').replace(/[\s\\]/g, '');
}

/** The sentences of the edition that a working copy came from. Each can be recognised once. */
export class KnownSentences {
  readonly #unseen: Set<Known>;
  readonly #byPrefix: Map<string, Known[]>;
  /** The section that each sentence was in. */
  readonly sections: Map<Sentence, string>;

  constructor(report: Report, style: Style) {
    const known = report.sections.flatMap(({ id, blocks }) =>
      blocks.flatMap(({ kind, sentences }: Block) =>
        sentences.map((sentence) => ({
          sentence,
          section: id,
          isRow: kind === 'table',
          key: essence(sentenceText(sentence, kind, style)),
        })),
      ),
    );
    this.#unseen = new Set(known);
    this.#byPrefix = groupBy(known, ({ key }) => key.slice(0, PREFIX_LENGTH));
    this.sections = new Map(known.map(({ sentence, section }) => [sentence, section]));
  }

  /** The sentence that is the whole of this item, row or block. */
  takeWhole(markdown: string): Sentence | undefined {
    const text = essence(markdown);
    return this.#take(text, 0, ({ key }) => key === text)?.sentence;
  }

  /** The sentence that starts here in a paragraph's essence. */
  takeAt(text: string, position: number): { sentence: Sentence; length: number } | undefined {
    // Without its full stop, it may be only the start of what a person wrote.
    const isWhole = (key: string): boolean =>
      position + key.length === text.length || /[.!?。！？]["'”’)）]?$/.test(key);
    const found = this.#take(
      text,
      position,
      ({ key, isRow }) => !isRow && text.startsWith(key, position) && isWhole(key),
    );
    return found && { sentence: found.sentence, length: found.key.length };
  }

  /** Those that a person has changed or deleted. */
  get missing(): Sentence[] {
    return Array.from(this.#unseen, ({ sentence }) => sentence);
  }

  #take(text: string, position: number, matches: (known: Known) => boolean): Known | undefined {
    const candidates = this.#byPrefix.get(text.slice(position, position + PREFIX_LENGTH));
    const found = candidates?.find((known) => this.#unseen.has(known) && matches(known));
    if (found) this.#unseen.delete(found);
    return found;
  }
}
