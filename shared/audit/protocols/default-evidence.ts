import type { Engine } from '../../engines/engine.ts';
import { groupBy } from '../../text/collections.ts';
import { findEntities } from '../../text/entities.ts';
import { keywords } from '../../text/words.ts';
import { foreignTo } from '../foreign.ts';
import type { EvidencePassage } from '../passages.ts';
import { EVIDENCE_BUDGET, type EvidenceQuery, retrieve } from '../retrieval.ts';
import { passagesInStanding } from '../successors.ts';
import { isSuspect, vocabulary } from '../suspect-citation.ts';
import { type AuditMaterial, citedBy, type ClaimCase } from './protocol.ts';

/** Passages of the cited sources, and apart from them the best of the rest. An uncited claim has the whole bundle. */
export async function findEvidence(
  engine: Engine,
  { claims, references, sources, computed = [] }: AuditMaterial,
): Promise<ClaimCase[]> {
  const sought = claims.map(({ text }) => text);
  const passages = (await passagesInStanding(engine.judge, sources, sought)).concat(computed);
  const bySource = groupBy(passages.keys(), (index) => passages[index]!.source);
  const citations = claims.map((claim) => citedBy(claim, references));
  const queries = claims.flatMap(({ text, context: above, setting }, index): EvidenceQuery[] => {
    const context = above ?? setting?.at(-1);
    const cited = new Set(citations[index]!.citedSources);
    const within = [...cited].flatMap((source) => bySource.get(source) ?? []);
    const except = (at: number): boolean => cited.has(passages[at]!.source);
    return [
      { text, context, within },
      { text, context, except },
    ];
  });
  const texts = passages.map((passage) => passage.text);
  const wording = sought.join(' ');
  const foreignIds = new Set(foreignTo(wording, sources).map(({ id }) => id));
  const foreign = [...foreignIds].flatMap((id) => bySource.get(id) ?? []);
  const found = await retrieve(engine, texts, queries, EVIDENCE_BUDGET, foreign);
  const passagesAt = (query: number): EvidencePassage[] => found[query]!.map((at) => passages[at]!);
  const holds = vocabulary(sources);
  return claims.map((claim, index) => {
    const { citedSources } = citations[index]!;
    const isCited = (word: string): boolean => citedSources.some((source) => holds(source, word));
    // If the cited source has the claim's names, one that has none of them is about something else.
    const names = keywords(findEntities(claim.text).join(' '));
    const wider = passagesAt(2 * index + 1).filter(
      ({ source }) => !names.some(isCited) || foreignIds.has(source) || names.some((name) => holds(source, name)),
    );
    const suspect = isSuspect(claim.text, wider[0], isCited);
    const evidence = passagesAt(2 * index);
    // An opinion that a source has word for word is that source's, and must be cited to it.
    const isQuoted =
      claim.kind === 'assessment' && [...evidence, ...wider].some(({ text }) => text.includes(claim.text));
    return { claim: isQuoted ? { ...claim, kind: 'finding' } : claim, ...citations[index]!, evidence, wider, suspect };
  });
}
