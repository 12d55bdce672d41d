import type { Judge } from '../engines/judge.ts';
import { isBefore } from '../facts/settle-facts.ts';
import { groupBy } from '../text/collections.ts';
import type { AuditedSource } from './origins.ts';
import { type EvidencePassage, splitPassages } from './passages.ts';

/** The sources' passages. Those of a source that another says it replaces stand under a line that says so. */
export async function passagesInStanding(
  judge: Judge,
  sources: AuditedSource[],
  claims: string[],
): Promise<EvidencePassage[]> {
  const passages = splitPassages(sources, claims);
  if (!judge.findSuperseded || sources.length < 2) return passages;
  const prose = groupBy(
    passages.filter(({ row }) => !row),
    ({ source }) => source,
  );
  const found = await judge.findSuperseded(
    sources.map(({ id, title, location = '', date }) => ({
      title,
      location,
      date,
      notices: prose.get(id)?.flatMap(({ units }) => units.map(({ text }) => text)) ?? [],
    })),
  );
  const successors = new Map(
    found
      .filter(({ source, by }) => source !== by && !isBefore(sources[by]!.date, sources[source]!.date))
      .map(({ source, by }) => [source, sources[by]!.title || sources[by]!.location]),
  );
  if (successors.size === 0) return passages;
  return splitPassages(
    sources.map((source, at) => ({ ...source, successor: successors.get(at) })),
    claims,
  );
}
