import { InputError } from '../../errors.ts';
import { type Carried, carryFacts, NOTHING_CARRIED } from '../../facts/carry-facts.ts';
import { contentKey, getContent, latestEdition, type Manifest, readManifest } from '../../facts/editions.ts';
import { type AnchoredRun, type Extracted, packRuns } from '../../facts/extraction.ts';
import { matchSources } from '../../facts/match-sources.ts';
import { hasProse, type Report, type StoredSource, storedSourceSchema } from '../../facts/report.ts';
import { rereadingOf } from '../../facts/rereading.ts';
import { rankingStands } from '../../facts/same-ranking.ts';
import { carryNotices } from '../../facts/superseded.ts';
import { unitsToRead } from '../../facts/units-to-read.ts';
import { deduplicate } from '../../sources/duplicates.ts';
import { requireReadable } from '../../sources/require-readable.ts';
import type { Settings } from '../../sources/settings.ts';
import { type Source, textHashOf } from '../../sources/source.ts';
import { publicUrl } from '../../sources/urls.ts';
import { fetchWarnings } from '../../sources/web/warnings.ts';
import { byId } from '../../text/collections.ts';
import { sha256 } from '../../text/hash.ts';
import { isSameTask } from '../../writer/outline.ts';
import { readWithPages } from '../fetch-steps.ts';
import type { Intake } from '../intake.ts';
import { namesSource, resolveChoices, type Resolved } from './choices.ts';
import type { ReportContext } from './options.ts';
import { inspectCopy, startingPoint, type WorkingCopy } from './working-copy.ts';

export interface BundleComparison extends Resolved {
  latest: Manifest | undefined;
  copy: WorkingCopy;
  entries: Source[];
  fingerprint: string;
  /** The date that "current" means. */
  asOf: string;
  /** A date that the report relies on has passed. */
  isDue: boolean;
  /** Neither the bundle nor the date calls for an edition. */
  isCurrent: boolean;
  /** There is nothing to publish. */
  unchanged: boolean;
}

/** Compares the bundle with the latest edition, and refuses what the command may not do. Reads no graph. */
export async function compareBundle(context: ReportContext): Promise<BundleComparison> {
  const { mode, strict } = context.options;
  const edition = await latestEdition(context);
  const latest = edition > 0 ? await readManifest(context, edition) : undefined;
  if (!latest && mode === 'update') {
    throw new InputError(
      'No report is published in the output folder, so there is nothing to update. Run `factline write` first.',
    );
  }

  const intake = await readWithPages(context);
  const resolved = choicesFor(context, intake, latest);
  const entries = intake.sources.map((source): Source => {
    const excluded = resolved.settings.exclude?.some((pattern) => namesSource(pattern, source));
    return excluded ? { ...source, status: 'skipped', reason: 'Excluded by the settings.' } : source;
  });
  requireReadable(entries, { strict });
  const [outage] = strict ? fetchWarnings(entries) : [];
  if (outage) throw new InputError(`--strict is set, and ${outage}`);

  // Litter such as a lock file comes and goes, and makes no new edition.
  const inputs = entries
    .filter(({ status }) => status !== 'skipped')
    .map((source) =>
      JSON.stringify([
        source.id,
        source.status,
        source.title,
        source.date,
        textHashOf(source),
        source.parts,
        ...(source.fetch?.gone ? ['gone'] : []),
      ]),
    );
  const fingerprint = sha256(JSON.stringify([resolved.task, resolved.settings, inputs.sort()]));
  const sameBundle = fingerprint === latest?.fingerprint;
  if (latest && mode === 'write' && !sameBundle) {
    throw new InputError(
      'The output folder holds a report of a different bundle, task or settings. ' +
        'Run `factline update` to bring it up to date, or choose another --out.',
    );
  }
  const copy = await inspectCopy(context, latest);
  const asOf = resolved.settings.asOf ?? context.now().toISOString().slice(0, 10);
  // Only an editor can tell what a date's passing means.
  const isDue = !!context.engine.composer && latest?.dueOn !== undefined && latest.dueOn <= asOf;
  const isCurrent = sameBundle && !isDue;
  return {
    ...resolved,
    latest,
    copy,
    entries,
    fingerprint,
    asOf,
    isDue,
    isCurrent,
    unchanged: mode === 'write' ? sameBundle : isCurrent && !copy.edits,
  };
}

/** The choices are stored and published, so their addresses go without passwords and signatures. */
export function choicesFor({ options }: ReportContext, intake: Intake, latest: Manifest | undefined): Resolved {
  const shown = (settings: Settings = {}): Settings => ({
    ...settings,
    ...(settings.urls && { urls: settings.urls.map(publicUrl) }),
    ...(settings.exclude && { exclude: settings.exclude.map(publicUrl) }),
  });
  const caller = { ...shown(options.settings), task: options.task };
  return resolveChoices({ ...shown(intake.settings), task: intake.task }, caller, latest?.choices);
}

export interface Delta {
  previous: Report | undefined;
  /** Every input, with duplicates marked. */
  ledger: Source[];
  sources: StoredSource[];
  /** Sources whose facts stay although they could not be read. */
  unread: StoredSource[];
  renamed: [oldId: string, newId: string][];
  carried: Carried;
  /** Work items for extraction. */
  runs: AnchoredRun[][];
  notices: Extracted['notices'];
  /** Present if the whole bundle is to be read and ranked anew: where the units start that no edition has seen. */
  unseen?: string[];
}

/** What has changed since the last edition, found with no model. */
export async function findDelta(
  context: ReportContext,
  { latest, copy, entries, task, settings }: BundleComparison,
): Promise<Delta> {
  const previous = latest && (await startingPoint(context, latest, copy));
  const { facts = [], sources: oldSources = [] } = previous ?? {};
  const ledger = deduplicate(entries, new Set(oldSources.map(({ id }) => id)));
  const read = ledger.filter(({ status }) => status === 'read');

  const oldText = async ({ textHash }: StoredSource): Promise<string> =>
    (await getContent(context, contentKey(textHash))).toString();
  const excluded = (source: StoredSource): boolean =>
    !!settings.exclude?.some((pattern) => namesSource(pattern, source));
  const known = byId(oldSources);
  const match = await matchSources(oldSources, ledger, excluded, oldText);
  const { carried, fresh } = await carryFacts({ ...previous, facts, sources: oldSources }, match, oldText);
  const sameTask = !!previous && isSameTask(previous.task, task);
  // A new task has every line read again.
  const skimmed = new Set(
    oldSources.flatMap(({ id, isSkimmed }) => (sameTask && isSkimmed && match.successors.get(id)) || []),
  );
  const sources = [
    ...read.map((source) =>
      storedSourceSchema.parse({
        ...source,
        textHash: textHashOf(source),
        partsHash: source.parts.length > 0 ? sha256(JSON.stringify(source.parts)) : undefined,
        reread: rereadingOf(known.get(source.id), source),
        isSkimmed: skimmed.has(source) || undefined,
      }),
    ),
    ...match.unread.map((source) => ({ ...source, reread: undefined })),
  ];
  const notices = previous ? carryNotices(previous, match.successors) : [];
  const renamed = Array.from(match.successors, ([old, { id }]): [string, string] => [old, id]).filter(
    ([a, b]) => a !== b,
  );
  const delta = { previous, ledger, sources, unread: match.unread, renamed, carried, notices };
  const unread = unitsToRead(read, carried, sameTask ? fresh : undefined);
  // A ranker that weighs each fact against all the rest must choose again from the whole bundle.
  if (!previous || context.engine.ranker.label || hasProse(previous)) return { ...delta, runs: packRuns(unread) };

  const stands =
    sameTask &&
    !previous.migratedFrom &&
    JSON.stringify(settings) === JSON.stringify(previous.settings) &&
    (await rankingStands(previous, { sources, read, carried, unread, noticeCount: notices.length }, oldText));
  if (stands) return { ...delta, runs: [] };
  const unseen = unread.flatMap(({ source, units }) =>
    units.flatMap(({ start, role }) => (role === 'context' ? [] : `${source.id} ${start}`)),
  );
  return { ...delta, runs: packRuns(unitsToRead(read, NOTHING_CARRIED, undefined)), unseen };
}
