import type { Command } from 'commander';
import type { ReferenceList } from '../../shared/api/references.ts';
import { addExamples, addJsonFlag } from '../flags.ts';
import { printResult, singleLine } from '../terminal.ts';
import { counted } from '../wording.ts';

function describe({ references, unlisted, unresolved }: ReferenceList): string {
  const lines = (entries: ReferenceList['references']): string[] =>
    entries.map(({ numbers, title, url }) => singleLine(`[${numbers.join(', ')}] ${title} ${url ?? ''}`));
  return [
    counted(references.length, 'reference'),
    ...lines(references),
    ...(unlisted.length > 0 ? ['\nCited in the text, but in no list:', ...lines(unlisted)] : []),
    ...(unresolved.length > 0 ? [`\nMarks that lead to no reference: ${singleLine(unresolved.join(', '))}`] : []),
  ].join('\n');
}

export function register(program: Command): void {
  const command = program
    .command('references')
    .description('list the references that an audit would find in a report')
    .argument('<report>', 'Markdown, text, Word, HTML or PDF');
  addJsonFlag(command).action(async (report: string, flags: { json?: boolean }) => {
    const { listReferences } = await import('../../shared/api/references.ts');
    printResult(await listReferences(report), flags, describe);
  });
  addExamples(command, ['references draft.md', 'references draft.docx --json']);
}
