import { factsCitedIn, mapSentences } from '../document/blocks.ts';
import { withContinuations } from '../document/quoted-line.ts';
import { type Section, sentencesOf } from '../document/tree.ts';
import type { EngineInfo } from '../engines/engine.ts';
import { markerRuns, shownSources } from '../facts/citations.ts';
import { isComputed } from '../facts/fact.ts';
import { type Cause, type LeftOut, type Report, SCHEMA_VERSION } from '../facts/report.ts';
import type { LedgerEntry } from '../sources/source.ts';
import { publicUrl } from '../sources/urls.ts';
import { byId } from '../text/collections.ts';
import type { EditionInputs } from './edition-inputs.ts';
import type { Finished } from './finish-sections.ts';
import { listChanges } from './list-changes.ts';
import { reviewEdits } from './review-edits.ts';
import { staleHeadings } from './stale-headings.ts';

interface Provenance {
  edition: number;
  engine: EngineInfo;
  ledger: LedgerEntry[];
  lastFactNumber: number;
  /** The id now of each source that was renamed. */
  renamed: Map<string, string>;
  causes: Cause[];
  /** The facts for whose sake the editor changed a sentence, by its id. */
  prompts: Map<string, string[]>;
}

/** Gives new sentences their ids and new references their numbers, and puts the edition together. */
export function assemble(edition: EditionInputs, finished: Finished, provenance: Provenance): Report {
  const { frame, settings, facts, sources, previous } = edition;
  let lastSentenceNumber = previous?.counters.sentence ?? 0;
  const computed = new Set(facts.filter(isComputed).map(({ id }) => id));
  const numbered = finished.sections.map((section) => ({
    ...section,
    blocks: mapSentences(withContinuations(section.blocks), (sentence) => ({
      ...sentence,
      kind:
        sentence.kind === 'finding' && sentence.facts.some((id) => computed.has(id)) ? 'calculation' : sentence.kind,
      id: sentence.id || `c${++lastSentenceNumber}`,
    })),
  }));
  const written = { sections: numbered, facts, sources: [...sources.values()], language: frame.language, settings };
  const sections = previous ? reviewEdits(previous, written, provenance.causes) : numbered;
  const cited = factsCitedIn(...sections);
  const leftOut = facts.flatMap(({ id, relevance }): LeftOut | [] => {
    const reason = finished.barred.get(id) ?? 'length';
    return cited.has(id) || (relevance !== 'High' && reason !== 'deleted') ? [] : { fact: id, reason };
  });

  const report: Report = {
    schemaVersion: SCHEMA_VERSION,
    edition: provenance.edition,
    engine: provenance.engine,
    task: frame.task,
    settings,
    title: previous?.typedTitle ? previous.title : finished.title,
    typedTitle: previous?.typedTitle,
    language: frame.language,
    asOf: edition.asOf,
    evidenceOnly: previous?.evidenceOnly,
    topics: finished.topics,
    questions: finished.questions,
    ledger: provenance.ledger.map((entry) =>
      sources.get(entry.id)?.superseded ? { ...entry, superseded: true } : entry,
    ),
    sources: [...sources.values()],
    facts,
    sections,
    gaps: finished.gaps,
    leftOut,
    references: numberReferences(sections, edition, provenance.renamed),
    typedTail: previous?.typedTail,
    changes: [],
    counters: { fact: provenance.lastFactNumber, sentence: lastSentenceNumber, topic: frame.lastTopicNumber },
  };
  if (!previous) return report;
  const changes = listChanges(previous, report, provenance.causes, provenance.prompts);
  return { ...report, changes, staleHeadings: staleHeadings(previous, report, provenance.causes) };
}

/** A source gets the next number when it is first cited, and keeps it for the life of the report. */
function numberReferences(
  sections: Section[],
  { facts, sources, previous }: EditionInputs,
  renamed: Map<string, string>,
): Report['references'] {
  const taken = new Set(renamed.values());
  const references = (previous?.references ?? []).map((reference) => {
    // A renamed source brings its number with it, so whatever was once at its new location gives that up.
    const source = renamed.get(reference.source) ?? (taken.has(reference.source) ? '' : reference.source);
    const { title, location } = sources.get(source) ?? reference;
    return { number: reference.number, source, title, location: publicUrl(location) };
  });
  // A number that a person typed is theirs, even if they have not listed it.
  const typed = [previous?.typedTail, ...sentencesOf(...sections).map((sentence) => sentence.typed)].join('\n');
  const reserved = new Set(Array.from(typed.matchAll(/\[(\d{1,6})\]/g), ([, number]) => Number(number)));
  let last = references.at(-1)?.number ?? 0;

  const numbered = new Set(references.map(({ source }) => source));
  const all = byId(facts);
  const runs = sentencesOf(...sections).flatMap(markerRuns);
  for (const source of runs.flatMap((ids) => shownSources(ids.map((id) => all.get(id)!)))) {
    if (numbered.has(source)) continue;
    numbered.add(source);
    const { title, location } = sources.get(source)!;
    while (reserved.has(++last));
    references.push({ number: last, source, title, location });
  }
  return references;
}
