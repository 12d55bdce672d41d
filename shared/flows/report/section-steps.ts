import { z } from 'zod';
import * as state from './state.ts';
import { factsCitedIn } from '../../document/blocks.ts';
import { blockSchema, NEWS_ID, type Section, sentencesOf } from '../../document/tree.ts';
import type { Engine } from '../../engines/engine.ts';
import type { FactView } from '../../engines/fact-view.ts';
import type { Fact } from '../../facts/fact.ts';
import { positionOf } from '../../facts/pending.ts';
import { settleFacts } from '../../facts/settle-facts.ts';
import { byId, pack } from '../../text/collections.ts';
import { assemble } from '../../writer/assemble.ts';
import { checkSections } from '../../writer/check-section.ts';
import { developmentsOf, type History } from '../../writer/developments.ts';
import { draftSection } from '../../writer/draft-section.ts';
import type { EditionInputs } from '../../writer/edition-inputs.ts';
import { factsForEditor } from '../../writer/editor-facts.ts';
import { finishSections } from '../../writer/finish-sections.ts';
import type { Frame } from '../../writer/outline.ts';
import { adoptWritten, planReport } from '../../writer/plan-report.ts';
import { planSections, type SectionPlan } from '../../writer/plan-sections.ts';
import { planCiting, relationsAmong } from '../../writer/read-whole.ts';
import { requote } from '../../writer/requote.ts';
import { revisitPlan } from '../../writer/revisit-plan.ts';
import { addCounts, checkCountsSchema, type SectionWork, sectionWorkSchema } from '../../writer/section-work.ts';
import { type Bulletin, bulletinOf, whatsNew, withNews } from '../../writer/whats-new.ts';
import type { Context, SingleStep } from '../flow.ts';
import { fanOut } from '../scratch.ts';
import { compareFacts } from './fact-steps.ts';

const SENTENCES_AN_ITEM = 200;

export const settleFactsStep: SingleStep = {
  kind: 'single',
  name: 'settle-facts',
  label: 'Settling facts',
  async run(context) {
    const { ranksAnew } = await state.plan.read(context);
    const { report: previous } = await state.previous.read(context);
    const { frame, pool, ...pooled } = await state.pooled.read(context);
    const reading = await state.reading.read(context);
    const compared = reading?.written ? [relationsAmong(pool, reading)] : await compareFacts.results(context);

    const sources = byId(pooled.sources);
    const { facts, mergedInto, lastFactNumber } = settleFacts(
      pool,
      { same: compared.flatMap(({ same }) => same), conflicts: compared.flatMap(({ conflicts }) => conflicts) },
      { facts: byId(previous?.facts ?? []), lastFactNumber: previous?.counters.fact ?? 0 },
      sources,
    );
    const unseen = ranksAnew ? new Set(await state.unseen.read(context)) : undefined;
    const recalled = new Set((await state.recalled.read(context)).mentions.map(positionOf));
    const isOld = (position: string): boolean => (unseen ? !unseen.has(position) : recalled.has(position));
    const wasThere = ({ mentions }: Fact): boolean => mentions.some((one) => !one.origin && isOld(positionOf(one)));
    await state.settled.write(context, {
      frame,
      facts,
      lastFactNumber,
      mergedInto: [...mergedInto],
      latent: unseen || recalled.size > 0 ? facts.filter(wasThere).map(({ id }) => id) : undefined,
      sources: pooled.sources,
    });
  },
};

interface SettledEdition {
  plan: state.EditionPlan;
  edition: EditionInputs;
  history: History;
  lastFactNumber: number;
  /** The last edition's. */
  news: Section | undefined;
}

async function readEdition(context: Context): Promise<SettledEdition> {
  const plan = await state.plan.read(context);
  const { settings, causes, asOf } = plan;
  const { report: previous, news } = await state.previous.read(context);
  const { frame, facts, sources, mergedInto, latent, lastFactNumber } = await state.settled.read(context);
  return {
    edition: { frame, facts, settings, asOf, sources: byId(sources), previous },
    history: { mergedInto: new Map(mergedInto), causes, latent: latent && new Set(latent) },
    lastFactNumber,
    plan,
    news,
  };
}

export const planSectionsStep: SingleStep = {
  kind: 'single',
  name: 'plan-report',
  label: 'Planning the report',
  async run(context) {
    const { edition, history } = await readEdition(context);
    const reading = await state.reading.read(context);
    const written = reading && planCiting(edition.facts, reading);
    const adopted = written && adoptWritten(written, edition, history);
    // The work on an adopted report has every fact already.
    const shown = context.engine.composer && !adopted ? factsForEditor(edition) : [];
    const { work, ...planned } = adopted ?? (await planFor(edition, history, shown, context.engine));
    await state.searchable.write(context, shown);
    await state.planned.write(context, { facts: edition.facts, ...planned });
    await draftSections.assign(context, work);
    await judgeClaims.assign(context, judgingItems(work));
  },
};

/** An editor plans a new report and revisits an old one. With no editor, or no plan from it, code does. */
async function planFor(
  edition: EditionInputs,
  history: History,
  shown: FactView[],
  engine: Engine,
): Promise<SectionPlan & { frame: Frame }> {
  const { composer } = engine;
  const { frame, previous, facts } = edition;
  if (frame.changed !== 'task') {
    if (!composer) return { ...(await requote(edition, history, engine)), work: [] };
    const cited = factsCitedIn(...previous!.sections);
    const known = byId(previous!.facts);
    // With nothing left to edit, new facts make a new report.
    const hasRemains = history.mergedInto.size > 0 || facts.some(({ id }) => cited.has(id));
    if (hasRemains || shown.every(({ id }) => known.has(id))) return revisitPlan(edition, history, shown, composer);
  }
  const anew = { ...edition, frame: { ...frame, changed: 'task' as const } };
  const planned = composer && shown.length > 0 ? await planReport(anew, history, shown, composer) : undefined;
  return planned ?? { frame: anew.frame, ...planSections(anew, history, engine) };
}

/** Sections whose text is in hand and short are judged together. Each that a drafter writes is an item of its own. */
function judgingItems(work: SectionWork[]): number[][] {
  const size = (at: number): number =>
    work[at]!.assignment ? Infinity : sentencesOf(work[at]!.section).length + work[at]!.offered.length;
  return pack([...work.keys()], SENTENCES_AN_ITEM, size);
}

export const draftSections = fanOut({
  name: 'draft-sections',
  label: 'Drafting sections',
  input: sectionWorkSchema,
  output: z.object({ work: sectionWorkSchema, blocks: z.array(blockSchema) }),
  work: async (work, { engine }) => ({ work, blocks: await draftSection(work, engine) }),
});

export const judgeClaims = fanOut({
  name: 'judge-claims',
  label: 'Checking sentences',
  input: z.array(z.int()),
  output: z.array(z.object({ id: z.string(), blocks: z.array(blockSchema), counts: checkCountsSchema })),
  async work(items, context) {
    const drafts = await Promise.all(items.map((item) => draftSections.result(context, item)));
    const bundle = await state.searchable.read(context);
    const sections = drafts.map(({ work, blocks }) => {
      const searchable = [...byId([...bundle, ...work.facts]).values()];
      return { blocks, grounds: { ...work, searchable } };
    });
    const checked = await checkSections(sections, context.engine);
    return drafts.map(({ work }, at) => ({ id: work.section.id, ...checked[at]! }));
  },
});

export const summarise: SingleStep = {
  kind: 'single',
  name: 'summarise',
  label: 'Summarising',
  async run(context) {
    const { frame, facts, sections, prompts, holds } = await state.planned.read(context);
    const settled = await readEdition(context);
    const { plan, lastFactNumber } = settled;
    const edition = { ...settled.edition, frame, facts };
    const checked = (await judgeClaims.results(context)).flat();

    const written = byId(checked);
    const bulletin = bulletinOf(written.get(NEWS_ID), holds);
    written.delete(NEWS_ID);
    const drafted = sections.map((section) => ({ ...section, blocks: (written.get(section.id) ?? section).blocks }));
    const finished = await finishSections(
      drafted,
      edition,
      context.engine,
      new Set(bulletin.lines.flatMap((line) => line.facts)),
    );
    const news = await newsOf(finished.sections, settled, facts, bulletin, context.engine);
    const provenance = {
      ...plan,
      engine: context.engine.info,
      lastFactNumber,
      renamed: new Map(plan.renamed),
      prompts: new Map(prompts),
    };
    await state.assembled.write(context, {
      report: assemble(
        edition,
        { ...finished, sections: news ? withNews(finished.sections, news) : finished.sections },
        provenance,
      ),
      checks: addCounts(finished.counts, ...checked.map(({ counts }) => counts)),
    });
  },
};

async function newsOf(
  sections: Section[],
  { plan, edition, history, news }: SettledEdition,
  facts: Fact[],
  bulletin: Bulletin,
  engine: Engine,
): Promise<Section | undefined> {
  // A person who polishes an edition before sending it still wants its news.
  if (plan.isEditOnly || !edition.previous) return news;
  return whatsNew(sections, edition, developmentsOf({ ...edition, facts }, history), bulletin, engine);
}
