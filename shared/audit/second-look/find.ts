import { z } from 'zod';
import type { Engine } from '../../engines/engine.ts';
import { groupBy, unique } from '../../text/collections.ts';
import { checkQuantities } from '../../text/quantities/index.ts';
import { withoutSecrets } from '../assemble.ts';
import { type JudgedClaim, judgedClaimSchema, type Pointer, type ProtocolName } from '../audit.ts';
import { isQuoted, passageSchema, splitPassages } from '../passages.ts';
import { type AuditMaterial, citedBy, type ClaimCase, claimCaseSchema } from '../protocols/protocol.ts';
import { type EvidenceBudget, type EvidenceQuery, retrieve } from '../retrieval.ts';
import { premiseFinder } from './premises.ts';

/** What it cites, or the bundle if it cites nothing, is read for the claim and for the objection. */
const CITED_BUDGET: EvidenceBudget = { tokens: 700, leading: 3, enough: 12 };
const OTHER_BUDGET: EvidenceBudget = { tokens: 300, leading: 2, enough: 3 };
/** Of the passages that the first look read and did not quote, only the best few are read again. */
const READ_AGAIN = 3;

/** A flagged claim, with more passages than it was judged by. Those of the sources that it cites come first. */
export const flagCaseSchema = claimCaseSchema.pick({ citedSources: true, missing: true }).extend({
  index: z.int(),
  claim: judgedClaimSchema,
  /** What the report's own list says of each work that it cites. */
  references: z.array(z.string()),
  /** Earlier lines that may set up a worked example. */
  example: z.array(z.string()),
  passages: z.array(passageSchema),
});
export type FlagCase = z.infer<typeof flagCaseSchema>;

export function looksAgain({ judge }: Engine, protocol: ProtocolName): boolean {
  return protocol === 'default' && judge.lookAgain !== undefined;
}

/**
 * A flag for lack of support may be the search's fault. One for a conflict rests on a passage that was found, but an
 * author may suppose another figure than the source's.
 */
function mayBeMissed({ kind, verdict, misattributed, conflict, figures }: JudgedClaim): boolean {
  if (conflict) return kind === 'assessment' && figures.length > 0;
  return verdict === 'partial' || verdict === 'unsupported' || misattributed;
}

/** Searches again for each flagged claim, now that it is known what to look for. `cases` are in the order of `claims`. */
export async function findFlagCases(
  engine: Engine,
  claims: JudgedClaim[],
  cases: ClaimCase[],
  { sources, references }: Pick<AuditMaterial, 'sources' | 'references'>,
): Promise<FlagCase[]> {
  const flagged = [...claims.keys()].filter((index) => mayBeMissed(claims[index]!));
  if (flagged.length === 0) return [];
  const passages = splitPassages(
    sources,
    flagged.map((index) => claims[index]!.text),
  );
  const texts = passages.map(({ text }) => text);
  const bySource = groupBy(passages.keys(), (at) => passages[at]!.source);
  const passagesOf = (ids: string[]): number[] => ids.flatMap((id) => bySource.get(id) ?? []);
  const holding = (quote: Pointer): number[] =>
    passagesOf([quote.source]).filter((at) => isQuoted(passages[at]!, [quote]));
  // A list, or the thing that "it" stands for, is often one passage away.
  const besides = (quote: Pointer): number[] =>
    holding(quote).flatMap((at) => [at - 1, at + 1].filter((next) => passages[next]?.source === quote.source));
  const premisesOf = premiseFinder(claims);
  const stating = figureFinder(texts);
  const searches = flagged.map((index): Record<'cited' | 'other', EvidenceQuery[]> => {
    const [{ text, verdict, figures }, { citedSources, evidence, wider }] = [claims[index]!, cases[index]!];
    const reason = claims[index]!.reason || text;
    const known = new Set([...evidence, ...wider].map((passage) => passage.text));
    const unread = { within: passagesOf(citedSources), except: (at: number) => known.has(texts[at]!) };
    // All that is against a supported claim is its citation, so the other sources have nothing to add.
    if (verdict === 'supported') return { cited: [{ ...unread, text }], other: [] };
    const byFigure = figures.map((figure) => ({ text, within: stating(figure.text) }));
    if (citedSources.length === 0)
      return { cited: [text, reason].map((sought) => ({ text: sought, except: unread.except })), other: byFigure };
    const except = (at: number): boolean => citedSources.includes(passages[at]!.source);
    return {
      cited: [text, reason].map((sought) => ({ ...unread, text: sought })),
      other: [{ text: reason, context: text, except }, ...byFigure],
    };
  });
  const search = async (queries: EvidenceQuery[][], budget: EvidenceBudget): Promise<number[][]> => {
    const found = await retrieve(engine, texts, queries.flat(), budget);
    return queries.map((own) => found.splice(0, own.length).flat());
  };
  const inCited = await search(
    searches.map(({ cited }) => cited),
    CITED_BUDGET,
  );
  const inOthers = await search(
    searches.map(({ other }) => other),
    OTHER_BUDGET,
  );

  return flagged.flatMap((index, at) => {
    const [claim, { evidence, wider }] = [claims[index]!, cases[index]!];
    const { citedSources, missing } = citedBy(claim, references);
    const further = [...inCited[at]!, ...inOthers[at]!];
    const isMiscited = claim.verdict === 'supported';
    if (isMiscited && further.length === 0) return [];
    const { quotes, example } = premisesOf(index);
    const near = isMiscited ? [] : [...claim.evidence.flatMap(besides), ...quotes.flatMap(holding)];
    const read = (isMiscited ? [evidence] : [evidence, wider]).flatMap((shown) =>
      shown.filter((passage, place) => place < READ_AGAIN || isQuoted(passage, claim.evidence)),
    );
    const all = [...read, ...[...further, ...near].map((one) => passages[one]!)];
    const rank = (source: string): number => Number(!citedSources.includes(source));
    const inOrder = [...groupBy(all, ({ text }) => text).values()]
      .map(([first]) => first!)
      .sort((a, b) => rank(a.source) - rank(b.source) || a.source.localeCompare(b.source) || a.start - b.start);
    const titles = unique(claim.citedEntries.flatMap((entry) => withoutSecrets(references[entry]!.title) || []));
    return { index, claim, citedSources, missing, references: titles, example, passages: inOrder };
  });
}

/** The texts that state a figure however they write it, since to a keyword search "0.98" is not "0.980(1)". */
export function figureFinder(texts: string[]): (figure: string) => number[] {
  let digits: string[] | undefined;
  return (figure) => {
    const significant = significantDigits(figure);
    digits ??= texts.map(digitsOf);
    return [...texts.keys()].filter(
      (at) => digits![at]!.includes(significant) && checkQuantities(figure, [texts[at]!])[0]?.status === 'stated',
    );
  };
}

export function significantDigits(figure: string): string {
  return digitsOf(figure).replace(/^0+|0+$/g, '');
}

function digitsOf(text: string): string {
  return text.replace(/\D/g, '');
}
