import { z } from 'zod';
import { closestToGaps } from '../check/gap-search.ts';
import {
  type Composer,
  type DraftBlock,
  type PlanRequest,
  type ReportPlan,
  type WrittenFromLines,
  type WrittenPlan,
  writtenPlanSchema,
} from '../engines/composer.ts';
import type { Placement } from '../engines/fact-view.ts';
import { type Relations, relationsSchema } from '../engines/ranker.ts';
import { extractedSchema, headOf, type PlacedMention } from '../facts/extraction.ts';
import type { Fact, Mention } from '../facts/fact.ts';
import { positionOf } from '../facts/pending.ts';
import type { StoredSource } from '../facts/report.ts';
import { factViewer } from '../facts/view.ts';
import { isUrl } from '../sources/urls.ts';
import { byId, unique } from '../text/collections.ts';
import { citedIn, mapMarkers, markersFor } from '../text/markers.ts';

// Picking facts first means that the sources are read twice over, and that the editor misses whatever was not picked.
// So a bundle that fits in one call is given to the editor whole, and the facts are the lines that it points at.

const CITED: Omit<Placement, 'topic'> = { grade: 'direct', salience: 8 };
export const UNUSED: Omit<Placement, 'topic'> = { grade: 'supporting', salience: 5 };

/** What came of reading a bundle. Markers and relations count the mentions, as they do not have ids yet. */
export const wholeReadingSchema = extractedSchema.extend({
  written: relationsSchema.extend({ plan: writtenPlanSchema }).optional(),
});
export type WholeReading = z.infer<typeof wholeReadingSchema>;

/** Has the editor write from every line. Undefined if it cannot. */
export async function readWhole(
  lines: PlacedMention[],
  sources: StoredSource[],
  request: Omit<PlanRequest, 'facts'>,
  composer: Composer,
): Promise<WholeReading | undefined> {
  const [view, sourceOf] = [factViewer(sources), byId(sources)];
  const facts = lines.map((line, at) => {
    const fact = view({ ...line, id: idAt(at), mentions: [line] });
    // A path may say whose a file is, or hint that it is out of date.
    const { location } = sourceOf.get(line.source)!;
    return isUrl(location) ? fact : { ...fact, source: { ...fact.source, file: location } };
  });
  const reading = await composer.readAndWrite({ ...request, facts });
  if (!reading) return undefined;

  const cited = new Set(citedBy(reading.plan).map(indexOf));
  const same = safeGroups(reading, lines, cited);
  const nearGaps = closestToGaps(writtenBlocks(reading.plan), facts).map(indexOf);
  const pointedAt = new Set([...reading.unused, ...nearGaps, ...same.flat(), ...reading.conflicts.flat()]);
  const kept = [...lines.keys()].filter((at) => cited.has(at) || pointedAt.has(at) || lines[at]!.origin);
  const places = new Map(kept.map((at, place) => [at, place]));
  const renumbered = (groups: number[][]): number[][] => groups.map((group) => group.map((at) => places.get(at)!));
  return {
    mentions: kept.map((at) => ({ ...lines[at]!, ...(cited.has(at) ? CITED : !lines[at]!.origin && UNUSED) })),
    notices: reading.notices.flatMap((at) => {
      const { source, text } = lines[at]!;
      return [headOf(sourceOf.get(source)!.title, [lines[at]!]), text].map((notice) => ({ source, text: notice }));
    }),
    written: {
      plan: recited(reading.plan, (id) => idAt(places.get(indexOf(id)))),
      same: renumbered(same),
      conflicts: renumbered(reading.conflicts),
    },
  };
}

/** A merged fact is checked by its first quote, so two cited lines never merge. Nor does what code worked out. */
function safeGroups({ same }: WrittenFromLines, lines: Mention[], cited: Set<number>): number[][] {
  const taken = new Set<number>();
  return same.flatMap((group) => {
    const free = unique(group).filter((at) => !lines[at]!.origin && !taken.has(at));
    const members = [...free.filter((at) => cited.has(at)).slice(0, 1), ...free.filter((at) => !cited.has(at))];
    for (const at of members) taken.add(at);
    return members.length > 1 ? [members] : [];
  });
}

/** The editor's repeats and conflicts, by the indexes of the facts that its lines became. */
export function relationsAmong(facts: Pick<Fact, 'mentions'>[], { mentions, written }: WholeReading): Relations {
  const homes = homesOf(mentions, facts);
  const moved = (groups: number[][] = []): number[][] => groups.map((group) => group.flatMap((at) => homes[at] ?? []));
  return { same: moved(written?.same), conflicts: moved(written?.conflicts) };
}

/** The editor's report, citing the facts that its lines became. */
export function planCiting(facts: Fact[], { mentions, written }: WholeReading): WrittenPlan | undefined {
  const homes = homesOf(mentions, facts);
  return written && recited(written.plan, (id) => facts[homes[indexOf(id)] ?? -1]?.id ?? idAt(undefined));
}

/** All that the editor has written itself. */
export function writtenBlocks({ summary, sections }: ReportPlan): DraftBlock[] {
  return [...summary, ...sections.flatMap((section) => ('blocks' in section ? section.blocks : []))];
}

export function citedBy(plan: ReportPlan): string[] {
  return citedIn(
    writtenBlocks(plan)
      .flatMap(({ sentences }) => sentences.flat())
      .join(' '),
  );
}

function homesOf(mentions: Mention[], facts: Pick<Fact, 'mentions'>[]): (number | undefined)[] {
  // Several results of a query may start at one row.
  const keyOf = (mention: Mention): string => `${positionOf(mention)} ${mention.text}`;
  const homes = new Map(facts.flatMap((fact, at) => fact.mentions.map((mention) => [keyOf(mention), at])));
  return mentions.map((mention) => homes.get(keyOf(mention)));
}

function recited(plan: WrittenPlan, newId: (id: string) => string): WrittenPlan {
  const inCell = (cell: string): string => mapMarkers(cell, (id) => markersFor([newId(id)]));
  const inBlocks = (blocks: DraftBlock[]): DraftBlock[] =>
    blocks.map((block) => ({ ...block, sentences: block.sentences.map((cells) => cells.map(inCell)) }));
  const sections = plan.sections.map(({ title, blocks }) => ({ title, blocks: inBlocks(blocks) }));
  return { ...plan, summary: inBlocks(plan.summary), sections };
}

/** No fact is f0, so a marker that leads nowhere fails the checks. */
function idAt(index = -1): string {
  return `f${index + 1}`;
}

function indexOf(id: string): number {
  return Number(id.slice(1)) - 1;
}
