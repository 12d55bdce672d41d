import {
  escapeInline,
  escapeText,
  heading,
  collapseSpaces,
  raisedText,
  withListMarkers,
} from '../../markdown/escape.ts';
import type { Grid } from '../../markdown/grid.ts';
import { gridToMarkdown } from '../../markdown/tables.ts';
import { chartToMarkdown } from './chart.ts';
import { all, linkedPart, type XmlPart } from './xml-part.ts';

const TITLES = ['title', 'ctrTitle'];
const FURNITURE = ['sldNum', 'dt', 'ftr', 'hdr', 'sldImg'];

/** A slide's title, then its text, tables, charts and diagrams, then the speaker's notes. */
export async function readSlide(slide: XmlPart): Promise<{ title: string; text: string }> {
  const shapes = all(slide.root, 'p:sp');
  const titleShape = shapes.find((shape) => TITLES.includes(placeholderOf(shape) ?? ''));
  const title = collapseSpaces(all(titleShape, 'a:p').map(textOf).join(' '));
  const notes = await slide.links.find(({ type }) => type === 'notesSlide')?.open();
  const spoken = all(notes?.root, 'p:sp')
    .filter(isBody)
    .flatMap((shape) => all(shape, 'a:p').flatMap(linesOf));
  const blocks = [
    title && heading(2, title),
    ...shapes.filter((shape) => shape !== titleShape).map((shape) => shapeToMarkdown(shape, isBody(shape))),
    ...(await Promise.all(all(slide.root, 'p:graphicFrame').map((frame) => frameToMarkdown(frame, slide)))),
    ...spoken.map((line) => withListMarkers(escapeText(line.replace(/^[-*] /, '•')))),
  ];
  return { title, text: blocks.filter(Boolean).join('\n\n') };
}

function placeholderOf(shape: Element): string | undefined {
  const [placeholder] = all(shape, 'p:ph');
  return placeholder && (placeholder.getAttribute('type') || 'body');
}

/** A body placeholder has bullets unless a paragraph turns them off. */
function isBody(shape: Element): boolean {
  return placeholderOf(shape) === 'body';
}

function linesOf(paragraph: Element): string[] {
  let text = '';
  for (const run of paragraph.children) {
    const written = run.nodeName === 'a:br' ? '\n' : (all(run, 'a:t')[0]?.textContent ?? '');
    const isRaised = Number(all(run, 'a:rPr')[0]?.getAttribute('baseline')) > 0;
    text += isRaised ? raisedText(text, written) : written;
  }
  return text.split('\n').map(collapseSpaces);
}

function textOf(paragraph: Element): string {
  return collapseSpaces(linesOf(paragraph).join(' '));
}

function shapeToMarkdown(shape: Element, isBulleted: boolean): string {
  if (FURNITURE.includes(placeholderOf(shape) ?? '')) return '';
  let markdown = '';
  let depth = -1;
  for (const paragraph of all(shape, 'a:p')) {
    const text = withListMarkers(escapeText(textOf(paragraph)));
    if (!text) continue;
    const has = (name: string): boolean => all(paragraph, name).length > 0;
    const isItem = has('a:buChar') || has('a:buAutoNum') || (isBulleted && !has('a:buNone'));
    const level = isItem ? Math.min(Number(all(paragraph, 'a:pPr')[0]?.getAttribute('lvl')) || 0, depth + 1) : -1;
    markdown += depth >= 0 && isItem ? '\n' : '\n\n';
    markdown += level >= 0 ? `${'  '.repeat(level)}- ${text.replace(/^- /, '')}` : text;
    depth = level;
  }
  return markdown.trim();
}

async function frameToMarkdown(frame: Element, slide: XmlPart): Promise<string> {
  const [table, chartLink, diagramLink] = ['a:tbl', 'c:chart', 'dgm:relIds'].map((name) => all(frame, name)[0]);
  if (table) return gridToMarkdown(gridOf(table));
  const chart = chartLink && (await linkedPart(slide, chartLink, 'r:id'));
  if (chart) return chartToMarkdown(chart.root);
  const diagram = diagramLink && (await linkedPart(slide, diagramLink, 'r:dm'));
  return diagram ? shapeToMarkdown(diagram.root, true) : '';
}

function gridOf(table: Element): Grid {
  const grid: Grid = [];
  for (const row of all(table, 'a:tr')) {
    const [cells, spanned] = [[] as string[], new Set<number>()];
    for (const [column, cell] of all(row, 'a:tc').entries()) {
      if (isSet(cell, 'hMerge')) spanned.add(column);
      const merged = spanned.has(column)
        ? cells.at(-1)
        : isSet(cell, 'vMerge')
          ? grid.at(-1)?.cells[column]
          : undefined;
      cells.push(merged ?? escapeInline(all(cell, 'a:p').map(textOf).filter(Boolean).join('; ')));
    }
    const isEmphasised = all(row, 'a:r').every((run) => all(run, 'a:rPr').some((style) => isSet(style, 'b')));
    grid.push({ cells, spanned, isEmphasised });
  }
  return grid;
}

function isSet(element: Element, attribute: string): boolean {
  return ['1', 'true'].includes(element.getAttribute(attribute) ?? '');
}
