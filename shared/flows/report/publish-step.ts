import pLimit from 'p-limit';
import { RunStoppedError } from '../../errors.ts';
import {
  contentKey,
  getContent,
  publishManifest,
  putContent,
  readManifest,
  type Manifest,
} from '../../facts/editions.ts';
import type { Report } from '../../facts/report.ts';
import { writeShards } from '../../facts/shards.ts';
import { citationsOf } from '../../render/citations.ts';
import { renderOutputs } from '../../render/outputs.ts';
import { addCounts } from '../../writer/section-work.ts';
import type { Context, SingleStep } from '../flow.ts';
import { runUsage } from '../step-usage.ts';
import { describeRun } from './describe-run.ts';
import { runFileSchema, runRecordSchema, type RunFile } from './run-record.ts';
import * as state from './state.ts';
import { checkOut } from './working-copy.ts';

const STORE_CONCURRENCY = 16;
const WARNINGS_SHOWN = 20;
const EDITED_MEANWHILE =
  'report.md was edited during the run, so it was left as it is. Run `factline update` again to take the edits in.';

export const publish: SingleStep = {
  kind: 'single',
  name: 'publish',
  label: 'Publishing',
  async run(context) {
    const { edition, runId, fingerprint, choices, editedCopy, copyHash, warnings } = await state.plan.read(context);
    const { report: previous } = await state.previous.read(context);
    const { report, checks } = await state.assembled.read(context);
    const run = describeRun(report, checks, await runUsage(context), warnings);
    const outputs = await renderOutputs(report, { previous, texts: await citedTexts(context, report), warnings });

    const files: Manifest['files'] = {};
    for (const [name, content] of Object.entries({ ...outputs, 'run.json': runJson(run) })) {
      files[name] = await putContent(context, content);
    }
    const stored = edition > 1 ? (await readManifest(context, edition - 1)).shards : [];
    const { schemaVersion, engine } = report;
    const published = await publishManifest(context, {
      ...{ schemaVersion, edition, publishedAt: context.now().toISOString(), runId, engine },
      ...{ fingerprint, choices, editedCopy, files, shards: await writeShards(context.table, report, stored) },
    });
    if (published.runId !== runId) {
      throw new RunStoppedError(
        `Another run published edition ${edition} first. Run again to start from that edition.`,
      );
    }
    const replaced = await checkOut(context, published, copyHash);
    await deliver(context, replaced ? run : { ...run, warnings: [EDITED_MEANWHILE, ...warnings] });
  },
};

/** Ends a run that has nothing to publish, mending any working copy that an interrupted run left behind. */
export async function deliverUnchanged(
  context: Context,
  latest: Manifest,
  copyHash: string | null | undefined,
): Promise<void> {
  await checkOut(context, latest, copyHash);
  const last = runFileSchema.parse(JSON.parse((await getContent(context, latest.files['run.json']!)).toString()));
  const changes = { revised: 0, added: 0, removed: 0 };
  await deliver(context, { ...last, ...(await runUsage(context)), published: false, checks: addCounts(), changes });
}

async function deliver(context: Context, run: RunFile): Promise<void> {
  await context.output.put('run.json', runJson(run));
  const record = runRecordSchema.parse({ ...run, warnings: run.warnings.slice(0, WARNINGS_SHOWN) });
  await state.result.write(context, { published: run.published, edition: run.edition, run: record });
}

function runJson(run: RunFile): string {
  return `${JSON.stringify(run, null, 2)}\n`;
}

async function citedTexts(context: Context, report: Report): Promise<Map<string, string>> {
  const cited = new Set(citationsOf(report).references.map(({ source }) => source));
  const texts = await pLimit(STORE_CONCURRENCY).map(
    report.sources.filter(({ id }) => cited.has(id)),
    async ({ id, textHash }) => [id, (await getContent(context, contentKey(textHash))).toString()] as const,
  );
  return new Map(texts);
}
