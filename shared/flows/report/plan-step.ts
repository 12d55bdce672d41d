import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import * as state from './state.ts';
import { NEWS_ID } from '../../document/tree.ts';
import type { Engine } from '../../engines/engine.ts';
import { NOTHING_CARRIED } from '../../facts/carry-facts.ts';
import { putContent } from '../../facts/editions.ts';
import { rereadingWarnings } from '../../facts/rereading.ts';
import { unaskedTables, withoutResults } from '../../facts/tables/ask-tables.ts';
import { ledgerEntrySchema, textHashOf } from '../../sources/source.ts';
import { publicUrl } from '../../sources/urls.ts';
import { STORE_CONCURRENCY } from '../../stores/store.ts';
import { pack, unique } from '../../text/collections.ts';
import { sha256 } from '../../text/hash.ts';
import { wordLimit } from '../../writer/length.ts';
import { frameReport } from '../../writer/outline.ts';
import { withoutNews } from '../../writer/whats-new.ts';
import type { SingleStep } from '../flow.ts';
import { namesSource } from './choices.ts';
import { type BundleComparison, compareBundle, type Delta, findDelta } from './compare-bundle.ts';
import { extractFacts, scoreRelevance } from './fact-steps.ts';
import type { ReportOptions } from './options.ts';
import { deliverUnchanged } from './publish-step.ts';
import { fitsOneReading } from './read-step.ts';
import { linesPassedOver } from './recall.ts';

const FACTS_AN_ITEM = 150;
const WORDS_FOR_DETAIL = 600;

export const planEdition: SingleStep<ReportOptions> = {
  kind: 'single',
  name: 'plan-edition',
  label: 'Planning',
  async run(context) {
    const bundle = await compareBundle(context);
    const { latest, copy, task, settings } = bundle;
    if (bundle.unchanged) {
      await deliverUnchanged(context, latest!, bundle);
      return 'done';
    }

    const delta = await findDelta(context, bundle);
    const { previous, runs, unseen } = delta;
    const frame = await frameReport(task, settings, previous, context.engine);
    const read = delta.ledger.filter(({ status }) => status === 'read');
    const carried = frame.changed === 'task' && !unseen ? withoutResults(delta.carried, read) : delta.carried;
    const stored = new Set(previous?.sources.map(({ textHash }) => textHash));
    const newTexts = read.filter((source) => !stored.has(textHashOf(source)));
    const storedParts = new Set(previous?.sources.map(({ partsHash }) => partsHash));
    const newParts = read
      .flatMap(({ parts }) => (parts.length > 0 ? JSON.stringify(parts) : []))
      .filter((parts) => !storedParts.has(sha256(parts)));
    await pLimit(STORE_CONCURRENCY).map([...newTexts.map(({ text }) => text), ...unique(newParts)], (content) =>
      putContent(context, content),
    );

    await state.plan.write(context, {
      edition: (latest?.edition ?? 0) + 1,
      runId: randomUUID(),
      fingerprint: bundle.fingerprint,
      choices: bundle.choices,
      copyHash: copy.hash,
      editedCopy: copy.edits || copy.hash === latest?.editedCopy ? copy.hash! : undefined,
      isEditOnly: bundle.isCurrent,
      asOf: bundle.asOf,
      isDue: bundle.isDue,
      ranksAnew: unseen !== undefined,
      settings,
      frame,
      ledger: delta.ledger.map((source) => ledgerEntrySchema.parse(source)),
      sources: delta.sources,
      renamed: delta.renamed,
      causes: carried.causes,
      notices: delta.notices,
      warnings: warningsFor(bundle, delta, context.engine),
    });
    await state.brief.write(context, { ...frame, detailed: wordLimit(task, settings) >= WORDS_FOR_DETAIL });
    await state.previous.write(context, {
      report: previous && withoutNews(previous),
      news: previous?.sections.find(({ id }) => id === NEWS_ID),
    });
    if (unseen) await state.unseen.write(context, unseen);
    await state.carried.write(context, carried);
    const isReadWhole = fitsOneReading(bundle, delta, context.engine);
    await state.whole.write(context, isReadWhole ? runs.flat() : []);
    await state.passedOver.write(context, context.engine.composer ? linesPassedOver(delta) : []);
    await extractFacts.assign(context, isReadWhole ? [] : runs);
    const startsAfresh = frame.changed === 'task' || !!previous?.migratedFrom || !!unseen;
    const asked = unseen ? NOTHING_CARRIED : carried;
    await state.tables.write(context, unaskedTables(startsAfresh ? read : newTexts, asked, startsAfresh));

    if (!context.engine.ranker.label) return scoreRelevance.assign(context, []);
    const relabelled = frame.changed === 'nothing' ? [] : carried.facts.map(({ id, text }) => ({ id, text }));
    return scoreRelevance.assign(context, [
      ...(settings.refine ? runs.map((_, extracted) => ({ extracted })) : []),
      ...pack(relabelled, FACTS_AN_ITEM).map((facts) => ({ facts })),
    ]);
  },
};

function warningsFor(
  { settings, entries }: BundleComparison,
  { previous, sources, unread }: Delta,
  engine: Engine,
): string[] {
  const factIds = new Set(previous?.facts.map(({ id }) => id));
  const unknown = [...(settings.pin ?? []), ...(settings.exclude ?? [])].filter(
    (name) => !factIds.has(name) && !entries.some((source) => namesSource(name, source)),
  );
  return [
    ...unread.map(({ location }) => `${location} could not be read, so its facts stay as the last edition had them.`),
    ...rereadingWarnings(sources),
    ...unknown.map((name) => `The settings name "${publicUrl(name)}", which is no fact or source of the report.`),
    ...(previous?.engine.models.draft && !engine.composer
      ? ['A model wrote the last edition, and the embedded engine this one. Pass --model to keep one style.']
      : []),
  ];
}
