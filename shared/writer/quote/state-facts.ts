import { checkClaims } from '../../check/check-claims.ts';
import { foreignText } from '../../check/code-checks.ts';
import { factsCitedIn, mapSentences, newSentence, placedIn } from '../../document/blocks.ts';
import { phrasesFor, wordSpace } from '../../document/phrases.ts';
import { tidyCell, withoutFullStop } from '../../document/punctuation.ts';
import { BEFORE_ORIGIN } from '../../document/quoted-line.ts';
import type { Block, Sentence } from '../../document/tree.ts';
import { evidenceOf, type FactView } from '../../engines/fact-view.ts';
import type { Judge } from '../../engines/judge.ts';
import { PLACE } from '../../engines/table-query.ts';
import { byId, sameCells, unique } from '../../text/collections.ts';
import { markersFor } from '../../text/markers.ts';
import { oneLine } from '../../text/one-line.ts';
import type { SectionWork } from '../section-work.ts';
import { openedWith } from './lead-lines.ts';
import { inHomes, inLines } from './lines.ts';
import { captionOf, originOf } from './origin.ts';
import { passageOf, quotedRow } from './quoted-text.ts';

const SIDES_A_SENTENCE = 6;

/**
 * How a report is written with no composer, and with one the last resort, which cannot fail: takes sentences out, and
 * states every essential fact that is then uncited as the fact itself, in a removed sentence's place where it can.
 */
export async function stateFacts(
  blocks: Block[],
  removed: Set<Sentence>,
  wanted: FactView[],
  work: Pick<SectionWork, 'brief' | 'facts'>,
  judge: Judge,
): Promise<Block[]> {
  // A person's sentence may still have the old figure, so it cannot stand in for a line that is taken out.
  const lost = new Set([...removed].flatMap((sentence) => sentence.facts));
  const staying = (sentence: Sentence): Sentence =>
    sentence.author === 'person' ? { ...sentence, facts: sentence.facts.filter((id) => !lost.has(id)) } : sentence;
  const cited = factsCitedIn({ blocks: mapSentences(blocks, (line) => (removed.has(line) ? [] : staying(line))) });
  const owed = new Map(wanted.filter(({ id }) => !cited.has(id)).map((fact) => [fact.id, fact]));
  const facts = byId(work.facts);
  // Only current facts dispute each other. An outdated rival follows in a sentence of its own.
  const sidesOf = (fact: FactView): FactView[] => {
    const sides = new Set([fact]);
    for (const side of isCurrent(fact) ? sides : []) {
      if (sides.size >= SIDES_A_SENTENCE) break;
      for (const rival of side.rivals.flatMap((id) => facts.get(id) ?? []).filter(isCurrent)) sides.add(rival);
    }
    return sides.size > 1 ? work.facts.filter((side) => sides.has(side)) : [fact];
  };
  const trusted = await trustedWording(unique([...owed.values()].flatMap(sidesOf)), judge);
  const state = (fact: FactView, kind: Block['kind'], among = [fact]): Sentence => {
    const sides = sidesOf(fact);
    const fellows =
      kind === 'table' || fact.row || sides.length > 1
        ? [fact]
        : inHomes(among.filter(({ id }) => owed.has(id))).find((home) => home.includes(fact))!;
    for (const { id } of [...sides, ...fellows]) owed.delete(id);
    return statement(sides.length > 1 ? sides : fellows, trusted, kind, work.brief.language);
  };

  const fits = (fact: FactView, { columns, caption }: Block): boolean =>
    !columns || (isRow(fact) && sameCells(columns, fact.row!.columns) && caption === captionOf(fact));
  const isRow = (fact: FactView): boolean => fact.row !== undefined && !isOutdone(fact) && sidesOf(fact).length === 1;

  const result = mapSentences(blocks, (sentence, block) => {
    if (!removed.has(sentence)) return sentence;
    const own = sentence.facts.flatMap((id) => owed.get(id) ?? []);
    return own
      .flatMap((fact) =>
        owed.has(fact.id) && fits(fact, block) && (sentence.id || !isOutdone(fact)) ? state(fact, block.kind, own) : [],
      )
      .map((stated, index) => (index === 0 ? openedWith(sentence.opener, { ...stated, id: sentence.id }) : stated));
  });

  let list = result.at(-1)?.kind === 'list' ? result.at(-1) : undefined;
  // Outdated facts come last, to be put after their rivals.
  for (const line of inLines([...owed.values()]).sort(([a], [b]) => Number(isOutdone(a!)) - Number(isOutdone(b!)))) {
    const fact = line[0]!;
    if (!owed.has(fact.id)) continue;
    const rival = placedIn(result).find(
      ({ sentence, block }) => !block.columns && sentence.facts.some((id) => fact.rivals.includes(id)),
    );
    if (rival && isOutdone(fact)) {
      const { sentences, kind } = rival.block;
      sentences.splice(sentences.indexOf(rival.sentence) + 1, 0, state(fact, kind));
      continue;
    }
    if (isRow(fact)) {
      const table =
        result.find((block) => block.columns && fits(fact, block)) ??
        append(result, { kind: 'table', caption: captionOf(fact), columns: fact.row!.columns });
      table.sentences.splice(rowPosition(fact, table, facts), 0, state(fact, 'table'));
      continue;
    }
    list ??= append(result, { kind: 'list' });
    list.sentences.push(state(fact, 'list', line));
  }
  return result.map((block) => byPlace(block, facts));
}

/** A restatement is a model's words like any other, so it is used only if the judge passes it. */
async function trustedWording(facts: FactView[], judge: Judge): Promise<Set<FactView>> {
  const restated = facts.filter((fact) => fact.wording && !foreignText(fact.text, [evidenceOf(fact)]));
  const judged = await checkClaims(
    judge,
    restated.map((fact) => ({ text: fact.text, evidence: [evidenceOf(fact)] })),
  );
  return new Set(restated.filter((_, index) => judged[index]!.verdict === 'supported'));
}

function statement(sides: FactView[], trusted: Set<FactView>, kind: Block['kind'], language: string): Sentence {
  const phrases = phrasesFor(language);
  const space = wordSpace(language);
  const wordsOf = (fact: FactView): string => (trusted.has(fact) ? fact.text : (fact.wording ?? fact.text));
  const verdict = sides.some((side) => trusted.has(side)) ? 'supported' : 'verbatim';
  const [first, last] = [sides[0]!, sides.at(-1)!];
  const cited = (words: string): string =>
    (last.standing === 'current' ? words : `${withoutFullStop(words)}${space}(${phrases[last.standing]})`) +
    markersFor([last.id]);
  if (kind === 'table') {
    const cells = quotedRow(first);
    return newSentence(
      cells.with(-1, cited(cells.at(-1)!)).map((cell) => tidyCell(cell, kind)),
      { verdict },
    );
  }

  // Within a paragraph, an origin after the passage would run into the next sentence.
  const isItem = kind === 'list';
  const passage = (facts: FactView[]): string => (isItem ? '' : `${originOf(facts)} – `) + passageOf(facts, wordsOf);
  const quoted = (fact: FactView): string => `“${withoutFullStop(passage([fact]))}”${markersFor([fact.id])}`;
  const isDispute = sides.length > 1 && first.rivals.length > 0;
  const semicolon = space ? '; ' : '；';
  const words = (): string => {
    if (isDispute) return phrases.sourcesDiffer + sides.map(quoted).join(semicolon);
    if (first.standing !== 'current' && isOutdone(first))
      return phrases.differs(phrases[first.standing]) + quoted(first);
    return cited(passage(sides));
  };
  const text = tidyCell(words(), 'paragraph');
  if (!isItem) return newSentence([text], { verdict });
  const origin = oneLine(isDispute ? sides.map((side) => originOf([side])).join(semicolon) : originOf(sides));
  return newSentence([text + BEFORE_ORIGIN + origin], { verdict, origin });
}

function isCurrent({ standing }: FactView): boolean {
  return standing === 'current';
}

function isOutdone(fact: FactView): boolean {
  return !isCurrent(fact) && fact.rivals.length > 0;
}

function append(blocks: Block[], block: Omit<Block, 'sentences'>): Block {
  blocks.push({ ...block, sentences: [] });
  return blocks.at(-1)!;
}

/** A source's rows stay in its order, and a query's in the order in which it gave them. */
function rowPosition({ source, computed }: FactView, table: Block, facts: Map<string, FactView>): number {
  const later = table.sentences.findIndex((row) => {
    const other = facts.get(row.facts[0] ?? '');
    return !computed && other?.source.id === source.id && other.source.offset > source.offset;
  });
  return later < 0 ? table.sentences.length : later;
}

/** An update may move the rows of a ranking. */
function byPlace(block: Block, facts: Map<string, FactView>): Block {
  const isRanking =
    block.columns?.[0] === PLACE && block.sentences.every((row) => facts.get(row.facts[0] ?? '')?.computed);
  const placeOf = ({ cells }: Sentence): number => Number(cells[0]);
  return isRanking ? { ...block, sentences: block.sentences.toSorted((a, b) => placeOf(a) - placeOf(b)) } : block;
}
