import type { Report } from '../facts/report.ts';
import { renderGraph } from './graph-json.ts';
import { renderChanges } from './markdown/changes.ts';
import { renderMarkdown } from './markdown/report.ts';

interface OutputInputs {
  previous: Report | undefined;
  /** Each cited source's text, by its id. */
  texts: Map<string, string>;
  warnings: string[];
}

/** An edition's files, by name. */
export async function renderOutputs(
  report: Report,
  { previous, texts, warnings }: OutputInputs,
): Promise<Record<string, string | Uint8Array>> {
  const { renderReportPage } = await import('./html/report-page.ts');
  const word = report.settings.formats?.includes('docx') ? await import('./docx.ts') : undefined;
  return {
    'report.md': renderMarkdown(report),
    'report.html': renderReportPage(report, texts),
    'graph.json': renderGraph(report),
    ...(previous && { 'changes.md': renderChanges(report, previous, warnings) }),
    ...(word && { 'report.docx': await word.renderDocx(report) }),
  };
}
