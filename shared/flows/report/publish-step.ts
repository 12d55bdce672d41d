import pLimit from 'p-limit';
import * as state from './state.ts';
import { factsCitedIn } from '../../document/blocks.ts';
import { RunStoppedError } from '../../errors.ts';
import {
  contentKey,
  getContent,
  type Manifest,
  publishManifest,
  putContent,
  readManifest,
} from '../../facts/editions.ts';
import { sourcesOf } from '../../facts/fact.ts';
import { nextDue } from '../../facts/passing-dates.ts';
import type { Report } from '../../facts/report.ts';
import { writeShards } from '../../facts/shards.ts';
import { outputWarnings, renderOutputs } from '../../render/outputs.ts';
import { ledgerEntrySchema } from '../../sources/source.ts';
import { fetchWarnings } from '../../sources/web/warnings.ts';
import { STORE_CONCURRENCY } from '../../stores/store.ts';
import { byId } from '../../text/collections.ts';
import { addCounts } from '../../writer/section-work.ts';
import { withoutNews } from '../../writer/whats-new.ts';
import type { Context, SingleStep } from '../flow.ts';
import { runNotices, runUsage } from '../step-usage.ts';
import { type BundleComparison, compareBundle } from './compare-bundle.ts';
import { staleHeadingLines } from '../../writer/stale-headings.ts';
import { describeInputs, describeRun, setAsideLines } from './describe-run.ts';
import { isIdleChange } from './idle-change.ts';
import type { ReportOptions } from './options.ts';
import { type RunFile, runFileSchema, runRecordSchema } from './run-record.ts';
import { checkOut } from './working-copy.ts';

const WARNINGS_SHOWN = 20;
const WRITTEN_WITHOUT_MODEL =
  'The embedded engine wrote the published report. To have the model write it, choose another --out.';
const EDITED_MEANWHILE =
  'report.md was edited during the run, so it was left as it is. Run `factline update` again to take the edits in.';

export const publish: SingleStep<ReportOptions> = {
  kind: 'single',
  name: 'publish',
  label: 'Publishing',
  async run(context) {
    const plan = await state.plan.read(context);
    const { edition, runId, copyHash } = plan;
    const { report: previous } = await state.previous.read(context);
    const { report, checks } = await state.assembled.read(context);
    const latest = edition > 1 ? await readManifest(context, edition - 1) : undefined;
    if (latest && plan.editedCopy === latest.editedCopy && isIdleChange(previous!, withoutNews(report))) {
      return deliverUnchanged(context, latest, await compareBundle(context));
    }
    const warnings = [
      ...fetchWarnings(report.ledger),
      ...plan.warnings,
      ...staleHeadingLines(report),
      ...setAsideLines(report),
      ...(await runNotices(context)),
      ...outputWarnings(report),
    ];
    const run = describeRun(report, checks, await runUsage(context), warnings);
    const outputs = await renderOutputs(report, { previous, texts: await citedTexts(context, report), warnings });

    const files: Manifest['files'] = {};
    for (const [name, content] of Object.entries({ ...outputs, 'run.json': runJson(run) })) {
      files[name] = await putContent(context, content);
    }
    const published = await publishManifest(context, {
      ...plan,
      schemaVersion: report.schemaVersion,
      publishedAt: context.now().toISOString(),
      engine: report.engine,
      dueOn: nextDue(withoutNews(report)),
      shards: await writeShards(context.table, report, latest?.shards ?? []),
      files,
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
  { copy, entries }: BundleComparison,
): Promise<void> {
  await checkOut(context, latest, copy.edits ? undefined : copy.hash);
  const last = runFileSchema.parse(JSON.parse((await getContent(context, latest.files['run.json']!)).toString()));
  // Skipped files may have come and gone. What was set aside is as it was.
  const setAside = byId(last.sources.filter(({ status, superseded }) => status === 'duplicate' || superseded));
  const ledger = entries.map((entry) =>
    ledgerEntrySchema.parse({ ...(setAside.get(entry.id) ?? entry), fetch: entry.fetch }),
  );
  // Which pages are out of reach changes from run to run.
  const outdated = new Set(fetchWarnings(last.sources));
  const warnings = [...fetchWarnings(ledger), ...last.warnings.filter((warning) => !outdated.has(warning))];
  const otherEngine = context.engine.composer && !latest.engine.models.draft;
  await deliver(context, {
    ...last,
    ...(await runUsage(context)),
    ...describeInputs(ledger),
    published: false,
    checks: addCounts(),
    changes: { revised: 0, added: 0, removed: 0 },
    warnings: otherEngine ? [WRITTEN_WITHOUT_MODEL, ...warnings] : warnings,
  });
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
  const facts = byId(report.facts);
  const shown = [...factsCitedIn(...report.sections)].flatMap((id) => [id, ...facts.get(id)!.rivals]);
  const cited = new Set(shown.flatMap((id) => sourcesOf(facts.get(id)!)));
  const texts = await pLimit(STORE_CONCURRENCY).map(
    report.sources.filter(({ id }) => cited.has(id)),
    async ({ id, textHash }) => [id, (await getContent(context, contentKey(textHash))).toString()] as const,
  );
  return new Map(texts);
}
