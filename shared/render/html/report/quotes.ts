import type { Anchor, Fact, Mention } from '../../../facts/fact.ts';
import { groupBy, unique } from '../../../text/collections.ts';
import { type Content, h, joined, type Markup } from '../markup.ts';
import { neighbours, passage, quotedRows } from '../passages.ts';
import { sourceCard } from '../source-card.ts';
import type { ReportView } from './view.ts';

function statingAnchors(mentions: Mention[]): Anchor[] {
  return mentions.flatMap(({ anchors }) => anchors.filter((anchor) => !anchor.context));
}

/** The headings and lead-ins that say what the quotes are about. A table's header is shown with its rows instead. */
function contextLine(mentions: Mention[]): Content {
  const lines = unique(mentions.flatMap(({ heading, setting = [] }) => [heading ?? '', ...setting]));
  return lines.some(Boolean) && h('p.context', { dir: 'auto' }, joined(lines, ' › '));
}

function quotesOf(mentions: Mention[], text: string): Content {
  const rows = mentions.flatMap(({ row }) => row ?? []);
  const tables = [...groupBy(rows, ({ columns }) => columns.join('\t')).values()];
  const prose = statingAnchors(mentions.filter(({ row }) => !row));
  return [
    contextLine(mentions),
    neighbours(prose).map((quotes) => passage(text, quotes)),
    tables.map((table) =>
      quotedRows(
        table[0]!.columns,
        table.map(({ cells }) => cells),
      ),
    ),
  ];
}

/** One card for each source that states any of the facts. */
export function quoteCards(facts: Fact[], { sources, texts, numbers, labels }: ReportView): Markup[] {
  const bySource = groupBy(
    facts.flatMap((fact) => fact.mentions),
    (mention) => mention.source,
  );
  return [...bySource].flatMap(([id, mentions]) => {
    const source = sources.get(id);
    if (!source) return [];
    const text = texts.get(id);
    const parts = unique(statingAnchors(mentions).map(({ part }) => part));
    const details = [...parts, source.date, source.superseded && h('span.tag.warn', labels.superseded)];
    return sourceCard({ ...source, number: numbers.get(id), details }, text !== undefined && quotesOf(mentions, text));
  });
}
