import type { WritingTasks } from '../engines/writing-tasks.ts';
import { citedIn, markersFor } from '../facts/markers.ts';
import { phrasesFor, wordSpace } from '../facts/phrases.ts';
import type { Block, Sentence } from '../facts/section.ts';
import { byId, unique } from '../text/collections.ts';
import { factsCitedIn, mapSentences, sameColumns } from './blocks.ts';
import { foreignText } from './code-checks.ts';
import { tidySentence, withoutFullStop } from './punctuation.ts';
import type { Citable, SectionWork } from './section-work.ts';
import { quotesOf } from './verify.ts';

const SENTENCES_A_PARAGRAPH = 4;

type Work = Pick<SectionWork, 'brief' | 'facts'>;

/**
 * The last resort, which cannot fail: takes sentences out, and states every essential fact that is then uncited as the
 * fact itself, in a removed sentence's place where it can.
 */
export async function stateFacts(
  blocks: Block[],
  removed: Set<Sentence>,
  wanted: Citable[],
  work: Work,
  engine: Pick<WritingTasks, 'verify'>,
): Promise<Block[]> {
  const cited = factsCitedIn(mapSentences(blocks, (sentence) => (removed.has(sentence) ? [] : sentence)));
  const owed = new Map(wanted.filter(({ id }) => !cited.has(id)).map((fact) => [fact.id, fact]));
  const facts = byId(work.facts);
  const sidesOf = (fact: Citable): Citable[] => [fact, ...fact.rivals.flatMap((id) => facts.get(id) ?? [])];
  const wording = await trustedWording(unique([...owed.values()].flatMap(sidesOf)), work, engine);
  const state = (fact: Citable, kind: Block['kind']): Sentence => {
    const sides = sidesOf(fact);
    for (const { id } of sides) owed.delete(id);
    return statement(sides, wording, kind, work.brief.language);
  };

  const result = mapSentences(blocks, (sentence, block) => {
    if (!removed.has(sentence)) return sentence;
    return sentence.facts
      .flatMap((id) => (owed.has(id) && fits(owed.get(id)!, block) ? state(owed.get(id)!, block.kind) : []))
      .map((stated, index) => (index === 0 ? { ...stated, id: sentence.id } : stated));
  });

  let paragraph: Block | undefined;
  for (const fact of owed.values()) {
    if (isRow(fact)) {
      const table =
        result.find((block) => block.columns && fits(fact, block)) ?? append(result, 'table', fact.row!.columns);
      table.sentences.splice(rowPosition(fact, table, facts), 0, state(fact, 'table'));
      continue;
    }
    if (!paragraph || paragraph.sentences.length === SENTENCES_A_PARAGRAPH) paragraph = append(result, 'paragraph');
    paragraph.sentences.push(state(fact, 'paragraph'));
  }
  return result;
}

/** A restatement is a model's words like any other, so it is used only if the judge passes it. */
async function trustedWording(
  facts: Citable[],
  { brief }: Work,
  engine: Pick<WritingTasks, 'verify'>,
): Promise<Map<string, { text: string; verbatim: boolean }>> {
  const restated = facts.filter((fact) => fact.restated);
  const claims = restated.map((fact) => ({
    text: fact.text,
    derivations: [],
    quotes: quotesOf([{ ...fact, standing: 'current' }], brief.language),
  }));
  const verdicts = claims.length > 0 ? await engine.verify(claims) : [];
  const doubted = new Set(
    restated.filter((fact, index) => verdicts[index]?.verdict !== 'supported' || foreignText(fact.text, [fact])),
  );
  return new Map(
    facts.map((fact) => [
      fact.id,
      doubted.has(fact)
        ? { text: fact.evidence.join(' — '), verbatim: true }
        : { text: fact.text, verbatim: !fact.restated },
    ]),
  );
}

function statement(
  sides: Citable[],
  wording: Map<string, { text: string; verbatim: boolean }>,
  kind: Block['kind'],
  language: string,
): Sentence {
  const phrases = phrasesFor(language);
  const space = wordSpace(language);
  const cite = (words: string, { id, standing }: Citable): string =>
    standing === 'current'
      ? `${words}${markersFor([id])}`
      : `${withoutFullStop(words)}${space}(${phrases[standing]})${markersFor([id])}`;
  const quoted = (fact: Citable): string => cite(`“${withoutFullStop(wording.get(fact.id)!.text)}”`, fact);

  const fact = sides[0]!;
  const currentFirst = sides.toSorted((a, b) => Number(a.standing !== 'current') - Number(b.standing !== 'current'));
  const words =
    sides.length > 1
      ? phrases.sourcesDiffer + currentFirst.map(quoted).join(space ? '; ' : '；')
      : cite(kind === 'table' ? fact.row!.cells.join('\t') : wording.get(fact.id)!.text, fact);
  const text = tidySentence(words, kind);
  const verdict = sides.every(({ id }) => wording.get(id)!.verbatim) ? 'verbatim' : 'supported';
  return { id: '', text, facts: citedIn(text), derivations: [], verdict, author: 'model' };
}

function isRow(fact: Citable): boolean {
  return fact.row !== undefined && fact.rivals.length === 0;
}

function fits(fact: Citable, { columns }: Block): boolean {
  return !columns || (isRow(fact) && sameColumns(columns, fact.row!.columns));
}

function append(blocks: Block[], kind: Block['kind'], columns?: string[]): Block {
  blocks.push({ kind, columns, sentences: [] });
  return blocks.at(-1)!;
}

/** A source's rows stay in its order, which is often a ranking. */
function rowPosition({ source }: Citable, table: Block, facts: Map<string, Citable>): number {
  const later = table.sentences.findIndex((row) => {
    const other = facts.get(row.facts[0] ?? '')?.source;
    return other?.id === source.id && other.offset > source.offset;
  });
  return later < 0 ? table.sentences.length : later;
}
