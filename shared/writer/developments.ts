import { factsCitedIn, mapSentences } from '../document/blocks.ts';
import type { Section } from '../document/tree.ts';
import { evidenceOf } from '../engines/fact-view.ts';
import type { Fact } from '../facts/fact.ts';
import { type Cause, mayAssess } from '../facts/report.ts';
import { factViewer } from '../facts/view.ts';
import { byId, groupBy } from '../text/collections.ts';
import type { EditionInputs } from './edition-inputs.ts';
import { changeOf, type FactChange } from './fact-changes.ts';
import { type Effects, markStale } from './mark-stale.ts';
import { orderSections } from './section-order.ts';
import { deletedFacts, usableFacts } from './usable-facts.ts';

/** What has become of the last edition's facts. */
export interface History {
  mergedInto: Map<string, string>;
  causes: Cause[];
  /** Where the bundle was ranked anew, or lines were recalled: the facts that are new to the report, though the sources held them before. */
  latent?: Set<string>;
}

/** What has happened to the facts since the last edition. */
export interface Developments extends Effects {
  /** What the last edition could cite, and what this one can. */
  before: Map<string, Fact>;
  usable: Map<string, Fact>;
  /** Facts that are new or have new words, whether cited or not. */
  arrivals: Fact[];
}

export function developmentsOf(edition: EditionInputs, { mergedInto, causes, latent }: History): Developments {
  const { settings, facts, sources, previous } = edition;
  const deleted = deletedFacts(previous);
  const { usable } = usableFacts(facts, settings, deleted);
  const { usable: before } = usableFacts(previous?.facts ?? [], previous?.settings ?? {}, deleted);
  const causesOf = groupBy(causes, (cause) => cause.fact);
  const [viewThen, viewNow] = [factViewer(previous?.sources ?? []), factViewer(sources.values())];
  const changes = new Map<string, FactChange>();
  for (const id of factsCitedIn(...(previous?.sections ?? []))) {
    const [old, now] = [before.get(id), usable.get(mergedInto.get(id) ?? id)];
    if (!old) continue;
    const edited = causesOf.get(id)?.some(({ after }) => after !== null) ?? false;
    // Format 1's sentences were never checked against a whole setting.
    const sameEvidence = !previous!.migratedFrom && !!now && evidenceOf(viewThen(old)) === evidenceOf(viewNow(now));
    const change = changeOf(old, now, edited, sameEvidence);
    if (change) changes.set(id, change);
  }
  const isNew = ({ id, text }: Fact): boolean =>
    before.has(id) ? before.get(id)!.text !== text && !!causesOf.get(id)?.some(({ after }) => after) : !latent?.has(id);
  const arrivals = [...usable.values()].filter(isNew);
  return { changes, mergedInto, facts: byId(facts), before, usable, arrivals };
}

/**
 * The last edition's sections, without what has lost its facts or its place. `stale` has the ids of the sentences
 * whose facts have changed.
 */
export function standingSections(
  { frame, settings, previous }: EditionInputs,
  effects: Effects,
): { sections: Section[]; stale: Set<string> } {
  const [then, now] = [byId(previous?.topics ?? []), byId(frame.topics)];
  const analysis = mayAssess(settings, previous);
  const marked = orderSections(frame, previous).map((section) => {
    const isDropped = frame.changed === 'task' || (then.has(section.id) && !now.has(section.id));
    const blocks = mapSentences(section.blocks, (sentence) =>
      sentence.author === 'model' && (isDropped || (sentence.kind === 'assessment' && !analysis)) ? [] : sentence,
    );
    return markStale({ ...section, blocks }, effects);
  });
  return {
    sections: marked.map(({ section }) => section),
    stale: new Set(marked.flatMap(({ stale }) => stale)),
  };
}
