import { closestToGaps } from '../check/gap-search.ts';
import { proposedBlocks } from '../check/proposed.ts';
import { claimOf, factsCitedIn, placedIn } from '../document/blocks.ts';
import { phrasesFor } from '../document/phrases.ts';
import { type Block, sentencesOf, SUMMARY_ID } from '../document/tree.ts';
import type { Composer, DirectedSection, PlanRequest, ReportPlan, WrittenPlan } from '../engines/composer.ts';
import type { FactView } from '../engines/fact-view.ts';
import type { Fact } from '../facts/fact.ts';
import type { Gap } from '../facts/report.ts';
import { best, byId, groupBy, sum, tally } from '../text/collections.ts';
import { oneLine } from '../text/one-line.ts';
import { jaccard } from '../text/similarity.ts';
import { keywords } from '../text/words.ts';
import type { History } from './developments.ts';
import { commissionOf, type EditionInputs } from './edition-inputs.ts';
import { factsForEditor, withRivals } from './editor-facts.ts';
import { wordLimit, wordsIn } from './length.ts';
import type { Frame } from './outline.ts';
import { keptSections, type SectionPlan } from './plan-sections.ts';
import { citedBy, writtenBlocks } from './read-whole.ts';
import type { SectionWork } from './section-work.ts';

/** Citations, headings and the gaps take the rest, and updates need a little room. */
const PROSE_SHARE = 0.88;
const MOST_SECTIONS = 40;
const FEWEST_WORDS = 30;

interface PlannedReport extends SectionPlan {
  frame: Frame;
  /** With the sections that they now belong to. */
  facts: Fact[];
}

/** What the editor is asked for. */
export function planRequest(
  edition: Omit<EditionInputs, 'facts' | 'sources'>,
): Omit<PlanRequest, 'facts' | 'outline'> & { outline?: Frame['topics'] } {
  const { frame, settings } = edition;
  const outline = Array.isArray(settings.outline)
    ? frame.topics.filter(({ title }) => title !== phrasesFor(frame.language).otherFindings)
    : undefined;
  return { brief: commissionOf(edition), questions: frame.questions, outline, words: proseWords(frame.task, settings) };
}

export function proseWords(task: string, settings: EditionInputs['settings']): number {
  return Math.floor(wordLimit(task, settings) * PROSE_SHARE);
}

/** Has the editor plan the whole report from its facts. Undefined if it gave no plan that can be used. */
export async function planReport(
  edition: EditionInputs,
  history: History,
  shown: FactView[],
  composer: Composer,
): Promise<PlannedReport | undefined> {
  const plan = await composer.plan({ ...planRequest(edition), facts: shown });
  const answers = edition.facts.filter(({ grade, relevance }) => grade !== 'contextual' && relevance !== 'Unrelated');
  const citable = [...byId([...shown, ...nearGaps(plan, edition)]).values()];
  return adopt(plan, edition, history, citable, shown.length >= answers.length);
}

/** The facts, shown or not, that may state what the editor calls unstated. */
function nearGaps(plan: ReportPlan, edition: EditionInputs): FactView[] {
  const written = writtenBlocks(plan);
  if (!sentencesOf({ blocks: proposedBlocks(written) }).some(({ unstated }) => unstated)) return [];
  const all = byId(factsForEditor(edition, Infinity));
  return withRivals(closestToGaps(written, [...all.values()]), all).map((id) => all.get(id)!);
}

/** Takes up a report that the editor wrote from the whole sources. */
export function adoptWritten(plan: WrittenPlan, edition: EditionInputs, history: History): PlannedReport | undefined {
  // It knew which documents are superseded, and the judge will refuse any that it gives as current.
  const cited = new Set(citedBy(plan));
  const facts = edition.facts.map((fact) =>
    fact.standing === 'superseded' && cited.has(fact.id) ? { ...fact, isHistory: true } : fact,
  );
  const told = { ...edition, facts };
  return adopt(plan, told, history, factsForEditor(told, Infinity), true);
}

/** `sawAll`: the editor has seen all that could answer a question, so its word on the gaps stands. */
function adopt(
  plan: ReportPlan,
  edition: EditionInputs,
  history: History,
  shown: FactView[],
  sawAll: boolean,
): PlannedReport | undefined {
  const { frame, settings, facts } = edition;
  const { brief, outline, words } = planRequest(edition);
  const views = byId(shown);
  const summary = proposedBlocks(plan.summary);
  const { topics, parts, lastTopicNumber } = sectionsOf(plan, edition, outline, shown);
  if (parts.length === 0 && sentencesOf({ blocks: summary }).length === 0) return undefined;

  const planned: Frame = {
    ...frame,
    title: settings.title ?? (oneLine(plan.title) || frame.title),
    topics,
    lastTopicNumber,
    gaps: sawAll ? gapsOf(plan, frame.questions) : undefined,
  };
  const written = new Map([[SUMMARY_ID, summary], ...parts.map(({ id, blocks }) => [id, blocks] as const)]);
  const sections = keptSections({ ...edition, frame: planned }, history).map((section) => ({
    ...section,
    blocks: [...section.blocks, ...(written.get(section.id) ?? [])],
  }));

  const room = words - wordsIn(sections);
  const scale = Math.min(1, room / (sum(parts.map((part) => part.words)) || 1));
  const answer = placedIn(summary)
    .map(({ sentence, block }) => claimOf(sentence, block))
    .join(' ');
  const contents = topics.map(({ title }) => title);
  const workOn = (id: string, rest: Pick<SectionWork, 'facts'> & Partial<SectionWork>): SectionWork => {
    const section = sections.find((one) => one.id === id)!;
    const topic = topics.find((one) => one.id === id) ?? { title: section.title, questions: [] };
    return { brief, topic, section, offered: [], slack: 1, ...rest };
  };
  // A repair may cite any fact, but a section owes only the pinned facts that are its own.
  const owing = (ids: string[]): FactView[] =>
    shown.map((fact) => ({ ...fact, essential: fact.essential && ids.includes(fact.id) }));
  const work = [
    workOn(SUMMARY_ID, parts.length > 0 ? { facts: owing([]) } : { facts: shown, isPlanned: true }),
    ...parts.map(({ id, direction, facts: ids, words: wanted }) => {
      if (direction === undefined) return workOn(id, { facts: owing(ids), isPlanned: true });
      const assignment = { direction, answer, contents, words: Math.max(FEWEST_WORDS, Math.floor(wanted * scale)) };
      return workOn(id, { facts: ids.map((fact) => views.get(fact)!), offered: ids, assignment, isPlanned: true });
    }),
  ];
  return { frame: planned, facts: rehoused(facts, parts), sections, work };
}

interface PlannedSection extends Omit<DirectedSection, 'direction'> {
  id: string;
  /** Absent if the editor wrote it. */
  direction?: string;
  blocks: Block[];
}

/** The plan's sections that have facts. Where the user has fixed the outline, the plan only fills it. */
function sectionsOf(
  plan: ReportPlan,
  { frame, previous }: EditionInputs,
  outline: Frame['topics'] | undefined,
  shown: FactView[],
): Pick<Frame, 'topics' | 'lastTopicNumber'> & { parts: PlannedSection[] } {
  let { lastTopicNumber } = frame;
  const { summary, gaps, references, findings } = phrasesFor(frame.language);
  const taken = new Set([summary, gaps, references].map((title) => title.toLowerCase()));
  const views = byId(shown);
  // A section that a person has written in keeps its id, and so stands once.
  const known = [...(previous?.sections ?? []), ...frame.topics];
  const parts = (outline ? plan.sections : underTitles(plan.sections, findings))
    .slice(0, outline?.length ?? MOST_SECTIONS)
    .flatMap((given, index): PlannedSection | [] => {
      const blocks = 'blocks' in given ? proposedBlocks(given.blocks) : [];
      const section =
        'blocks' in given ? { title: given.title, words: 0, facts: [...factsCitedIn({ blocks })] } : given;
      const facts = withRivals(
        section.facts.filter((id) => views.has(id)),
        views,
      );
      const title = oneLine(section.title);
      if (facts.length + blocks.length === 0 || (!outline && taken.has(title.toLowerCase()))) return [];
      taken.add(title.toLowerCase());
      const own = outline && requiredFor(title, index, outline, plan.sections.length < outline.length);
      const id = (own ?? known.find((topic) => topic.title === title))?.id ?? `t${++lastTopicNumber}`;
      return { ...section, id, title, facts, blocks };
    });
  const distinct = [...byId(parts).values()];
  const placed = new Set(distinct.flatMap(({ facts }) => facts));
  const pins = shown.filter(({ id, essential }) => essential && !placed.has(id)).map(({ id }) => id);
  distinct[0]?.facts.push(...withRivals(pins, views).filter((id) => !distinct[0]!.facts.includes(id)));
  const topics = outline ?? distinct.map(({ id, title }) => ({ id, title, questions: [] }));
  return { topics, parts: distinct, lastTopicNumber };
}

/** Text that the editor wrote under no title, or under one that it had used, joins the section that it continues. */
function underTitles(sections: ReportPlan['sections'], untitled: string): ReportPlan['sections'] {
  const titled: ReportPlan['sections'] = [];
  for (const section of sections) {
    const title = oneLine(section.title) || (titled.at(-1)?.title ?? untitled);
    const host = titled.find((other) => other.title.toLowerCase() === title.toLowerCase());
    if (host && 'blocks' in host && 'blocks' in section) host.blocks = [...host.blocks, ...section.blocks];
    else titled.push({ ...section, title });
  }
  return titled;
}

/** Which of the user's sections is meant. Once the editor has skipped one, a section's place no longer tells. */
function requiredFor(title: string, index: number, outline: Frame['topics'], skips: boolean): Frame['topics'][number] {
  const likeness = (topic: { title: string }): number =>
    jaccard(new Set(keywords(title)), new Set(keywords(topic.title)));
  const alike = skips ? outline.filter((topic) => likeness(topic) > 0) : [];
  return outline.find((topic) => topic.title === title) ?? best(alike, likeness) ?? outline[index]!;
}

function gapsOf({ open }: ReportPlan, questions: string[]): Gap[] {
  return questions.flatMap((question, index): Gap | [] => {
    const found = open.find((entry) => entry.question === index);
    if (!found) return [];
    const missing = found.coverage === 'partly' ? oneLine(found.missing) : '';
    return { question, coverage: found.coverage, ...(missing && { missing }) };
  });
}

/** A fact belongs to the first section that uses it, or else goes where most facts of its old topic went. */
function rehoused(facts: Fact[], parts: PlannedSection[]): Fact[] {
  const homes = new Map(parts.toReversed().flatMap(({ id, facts: ids }) => ids.map((fact) => [fact, id])));
  const usual = new Map(
    Array.from(
      groupBy(facts, ({ topic }) => topic),
      ([topic, group]) => {
        const counts = tally([group.flatMap(({ id }) => homes.get(id) ?? [])]);
        return [topic, best(counts.keys(), (id) => counts.get(id)!) ?? parts[0]?.id ?? SUMMARY_ID];
      },
    ),
  );
  return facts.map((fact) => ({ ...fact, topic: homes.get(fact.id) ?? usual.get(fact.topic)! }));
}
