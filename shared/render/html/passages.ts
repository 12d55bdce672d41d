import type { Mention } from '../../facts/fact.ts';
import { plainText } from '../../text/plain-text.ts';
import type { Span } from '../../text/unit.ts';
import { type Content, h, type Markup } from './markup.ts';

/** Characters shown on each side of a quote. */
const SURROUNDING_LENGTH = 170;
/** Markdown read on each side. It is far more than is shown, because link targets take room and are dropped. */
const WINDOW_LENGTH = 900;
const BLOCK_BREAK = /\n(?=[ \t]*(?:\n|[-*+] |\d{1,3}[.)] |[#|]))/;
const HEADING = /^#{1,6} .*\n/m;
const MAX_COLUMNS_ACROSS = 3;

export type Row = NonNullable<Mention['row']>;

/** Markdown as plain text, a line to each block, keeping the white space that parts it from its neighbours. */
function readable(markdown: string): string {
  const blocks = markdown.split(BLOCK_BREAK).map((block) => (/^\s*\|/.test(block) ? '' : plainText(block)));
  const text = blocks.filter(Boolean).join('\n');
  if (!text) return blocks.length > 1 ? '\n' : markdown.match(/\s/) ? ' ' : '';
  const edge = (block: string | undefined, character: string): string => (!block ? '\n' : character.trim() ? '' : ' ');
  return edge(blocks[0], markdown.slice(0, 1)) + text + edge(blocks.at(-1), markdown.slice(-1));
}

/** The text before a quote, back to its heading. */
function leadingText(markdown: string): string {
  // The window may open in the middle of a link's target.
  const window = markdown.length > WINDOW_LENGTH ? markdown.slice(-WINDOW_LENGTH).replace(/^[!-~]+/, '') : markdown;
  const characters = Array.from(readable(window.split(HEADING).at(-1)!).trimStart());
  const kept = characters.slice(-SURROUNDING_LENGTH).join('');
  return characters.length > SURROUNDING_LENGTH ? `… ${kept.replace(/^\S{0,20}\s/, '')}` : kept;
}

/** The text after a quote, up to the next heading. */
function trailingText(markdown: string): string {
  const window = markdown.slice(0, WINDOW_LENGTH).replace(/\[([^[\]]*)\]\([^()]*$/, '$1');
  const characters = Array.from(readable(window.split(HEADING)[0]!).trimEnd());
  const kept = characters.slice(0, SURROUNDING_LENGTH).join('');
  return characters.length > SURROUNDING_LENGTH ? `${kept.replace(/\s\S{0,20}$/, '')} …` : kept;
}

/** Quotes in order, in groups that lie close enough to be read as one passage. */
export function neighbours<Quote extends Span>(quotes: Quote[]): Quote[][] {
  const groups: Quote[][] = [];
  for (const quote of quotes.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = groups.at(-1)?.at(-1);
    if (last && quote.end <= last.end) continue;
    if (last && quote.start - last.end <= 2 * SURROUNDING_LENGTH) groups.at(-1)!.push(quote);
    else groups.push([quote]);
  }
  return groups;
}

/** A stretch of a source's Markdown, cleaned, with the quotes highlighted. */
export function passage(text: string, quotes: Span[]): Markup {
  const marked = quotes.map(({ start, end }, index): Content => {
    const from = quotes[index - 1]?.end;
    return [
      from === undefined ? leadingText(text.slice(0, start)) : readable(text.slice(from, start)),
      h('mark', plainText(text.slice(Math.max(start, from ?? 0), end))),
    ];
  });
  return h('blockquote.passage', { dir: 'auto' }, marked, trailingText(text.slice(quotes.at(-1)!.end)));
}

/** Rows of one table under their header. A wide table is turned on its side to fit. */
export function quotedRows(rows: Row[]): Markup {
  const { columns } = rows[0]!;
  const cell = (text: string | undefined): Markup => h('td', text && h('mark', text));
  const heads = (scope: string): Markup[] => columns.map((column) => h('th', { scope }, column));
  const lines =
    columns.length <= MAX_COLUMNS_ACROSS
      ? [heads('col'), ...rows.map(({ cells }) => cells.map(cell))]
      : heads('row').map((head, index) => [head, rows.map(({ cells }) => cell(cells[index]))]);
  const table = h(
    'table',
    lines.map((line) => h('tr', line)),
  );
  return h('div.scroll.rows', table);
}
