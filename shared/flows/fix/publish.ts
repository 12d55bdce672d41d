import type { Fixes } from '../../fix/fix.ts';
import { makeFixes } from '../../fix/make-fixes.ts';
import { spliceFile } from '../../fix/splice.ts';
import { listInputs } from '../../sources/inputs.ts';
import { unique } from '../../text/collections.ts';
import { sha256 } from '../../text/hash.ts';
import { auditedReport } from '../audit/fetch.ts';
import { auditResult } from '../audit/publish.ts';
import { auditSources } from '../audit/subject.ts';
import type { Context, Step } from '../flow.ts';
import { runNotices, runUsage } from '../step-usage.ts';
import type { FixFlowOptions } from './options.ts';
import { allRepairs, readAudited } from './repair.ts';

export const publishFixes: Step<FixFlowOptions> = {
  kind: 'single',
  name: 'publish-fixes',
  label: 'Writing the fixed report',
  async run(context) {
    const audited = await readAudited(context);
    const fixes = makeFixes(audited, await allRepairs(context), await auditSources.read(context));

    const { name, file } = await givenFile(context);
    const { renderFixed } = await import('../../render/fixed/index.ts');
    const original = /\.docx$/i.test(name) ? file : undefined;
    const { docx, untracked } = await renderFixed(audited.markdown, fixes, context.now(), original);
    const audit = await auditResult.read(context);
    const notes = unique([
      ...audit.notes,
      ...(await runNotices(context)),
      ...(untracked.length > 0
        ? [`Changes that fixed.docx gives only as comments, to be made by hand: ${untracked.length}.`]
        : []),
      ...(await replaceFixed(context, 'md', spliceFile(audited.markdown, file, fixes))),
      ...(await replaceFixed(context, 'docx', docx)),
    ]);

    const run = { ...audit.run, ...(await runUsage(context)) };
    const records = { 'fixes.json': { schemaVersion: 1, fixes, notes } satisfies Fixes, 'run.json': run };
    for (const [path, record] of Object.entries(records))
      await context.output.put(path, `${JSON.stringify(record, null, 2)}\n`);
    await auditResult.write(context, {
      ...audit,
      run,
      files: ['fixed.md', 'fixed.docx', 'fixes.json', ...audit.files],
    });
  },
};

async function givenFile(context: Context<FixFlowOptions>): Promise<{ name: string; file?: Uint8Array }> {
  const { name, path } = await auditedReport.read(context);
  if (context.options.report) return { name, file: context.options.file };
  return { name, file: await (await listInputs(context.bundle)).find((input) => input.path === path)!.read() };
}

/** Someone may have gone through the last run's changes and saved the file in place. Theirs is kept, and a note says where. */
async function replaceFixed(
  { output, table }: Context,
  extension: string,
  content: string | Uint8Array,
): Promise<string[]> {
  const name = `fixed.${extension}`;
  const found = await output.get(name);
  const [isOurs] = found ? await table.getMany([`fixed/${sha256(found)}`]) : [];
  const aside = found && !isOurs && `fixed-edited-${sha256(found).slice(0, 6)}.${extension}`;
  if (aside) await output.put(aside, found);
  await table.putMany([[`fixed/${sha256(content)}`, name]]);
  await output.put(name, content);
  return aside ? [`${name} had been edited, so that copy is now ${aside}.`] : [];
}
