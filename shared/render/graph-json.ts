import { type Block, textOf } from '../document/tree.ts';
import { citationsOf } from '../facts/citations.ts';
import { anchorsOf, type Fact, workingOf } from '../facts/fact.ts';
import type { Report } from '../facts/report.ts';

/** `graph.json`: the edition for users' own programs. */
export function renderGraph(report: Report): string {
  const { schemaVersion, edition, engine, task, title, language, asOf, gaps, leftOut, changes } = report;
  const graph = {
    schemaVersion,
    edition,
    engine,
    task,
    title,
    language,
    asOf,
    sources: report.sources.map((source) => ({
      ...source,
      partsHash: undefined,
      notices: undefined,
      isSkimmed: undefined,
    })),
    references: citationsOf(report).references,
    topics: report.topics,
    facts: report.facts.map((fact) => ({
      ...fact,
      mentions: undefined,
      anchors: anchorsOf(fact),
      computed: computationOf(fact),
    })),
    sections: report.sections.map((section) => ({
      id: section.id,
      title: section.title,
      text: section.blocks.map(markedText).join('\n\n'),
      blocks: section.blocks.map((block) => ({
        ...block,
        sentences: block.sentences.map((sentence) => ({
          ...sentence,
          continues: undefined,
          text: sentence.cells.join('\t'),
        })),
      })),
    })),
    gaps,
    leftOut,
    changes,
  };
  return `${JSON.stringify(graph, null, 1)}\n`;
}

function markedText({ kind, columns = [], sentences }: Block): string {
  const texts = sentences.map(textOf);
  if (kind === 'list') return texts.map((text) => `- ${text}`).join('\n');
  if (kind !== 'table') return texts.join(' ');
  const rows = [columns, columns.map(() => '---'), ...sentences.map(({ cells }) => cells)];
  return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function computationOf({ mentions: [mention] }: Fact): object | undefined {
  const { computedOver, query } = mention?.origin ?? {};
  return computedOver && { description: workingOf(mention!), query, ...computedOver };
}
