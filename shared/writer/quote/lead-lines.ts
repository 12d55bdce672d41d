import { mapSentences } from '../../document/blocks.ts';
import { phrasesFor } from '../../document/phrases.ts';
import { asSentence } from '../../document/punctuation.ts';
import { type Block, type Section, type Sentence, sentencesOf, textOf } from '../../document/tree.ts';
import type { FactView } from '../../engines/fact-view.ts';
import { HEADING_JOINT } from '../../engines/ranker.ts';
import type { Gap } from '../../facts/report.ts';
import { byId, top } from '../../text/collections.ts';
import { countWords } from '../../text/words.ts';
import { ANSWER_SALIENCE } from './lines.ts';

const BEST_FEW = 3;
/** Once a summary has this many, the answers to further questions stay in their sections. */
const MOST_WORDS = 300;

/**
 * A summary made of the body's own lines, which leave their sections: each plain answer after its question. With one
 * question or no such answer, it has the best few passages, or a table if that is better.
 */
export function leadLines(body: Section[], facts: FactView[]): Block[] {
  const all = byId(facts);
  const viewsOf = ({ facts: cited }: Sentence): FactView[] => cited.map((id) => all.get(id)!);
  // An outdated figure is no answer, nor is a passage that only comes closest.
  const strength = (line: Sentence): number =>
    Math.max(
      ...viewsOf(line).map(({ grade, salience, standing }) =>
        grade === 'direct' && standing === 'current' ? 1 + salience : 0,
      ),
    );
  const proseOf = (blocks: Block[]): Sentence[] => sentencesOf({ blocks: blocks.filter(({ columns }) => !columns) });
  const prose = proseOf(body.flatMap(({ blocks }) => blocks));
  // A disputed figure stays beside its rival.
  const withRivals = (line: Sentence): Sentence[] => {
    const rivals = viewsOf(line).flatMap((view) => view.rivals.filter((id) => !line.facts.includes(id)));
    return [line, ...prose.filter((other) => other.facts.some((id) => rivals.includes(id)))].map((one) => ({ ...one }));
  };
  const asksOneThing = body.length === 1 && !body[0]!.title.includes(HEADING_JOINT);
  let room = MOST_WORDS;
  const answers = (asksOneThing ? [] : body).flatMap(({ title, blocks }) => {
    const [first, ...others] = sentencesOf({ blocks }).filter((line) => strength(line) >= 1 + ANSWER_SALIENCE);
    // Where a table answers best, no line of the section speaks for it.
    if (!first || !prose.includes(first) || room <= 0) return [];
    const lines = [openedWith(asSentence(title), first), ...others.filter((line) => prose.includes(line))];
    room -= countWords(lines.map(textOf).join(' '));
    return lines.flatMap(withRivals);
  });
  if (answers.length > 0) return [{ kind: 'list', sentences: answers }];
  // With no question before it, a line must not take its section's heading away with it.
  const sole = body.flatMap((section) =>
    !asksOneThing && sentencesOf(section).length === 1 ? sentencesOf(section) : [],
  );
  const spare = prose.filter((line) => !sole.includes(line));
  const passages = top(spare.some(strength) ? spare : prose, BEST_FEW, strength);
  const tables = body.flatMap(({ blocks }) => blocks.filter(({ columns }) => columns));
  // A table with hardly any figures is often only a glossary or an index.
  const isIndex = (row: Sentence): boolean =>
    !viewsOf(row)[0]?.computed && row.cells.filter((cell) => /^\W?\d/.test(cell)).length < 2;
  const worth = ({ sentences }: Block): number =>
    Math.max(...sentences.map((row) => strength(row) / (isIndex(row) ? 2 : 1)));
  const [table] = top(tables, 1, worth);
  // Nothing but its heading says which of several questions a table answers, so it stays there.
  if (table && worth(table) > (passages[0] ? strength(passages[0]) : 0)) return asksOneThing ? [table] : [];
  return passages.length > 0 ? [{ kind: 'list', sentences: passages.flatMap(withRivals) }] : [];
}

export function openedWith(opener: string | undefined, line: Sentence): Sentence {
  return opener ? { ...line, opener, cells: line.cells.with(0, `${opener} ${line.cells[0]}`) } : line;
}

/** A section whose questions all lack a close match says so before its first passage. */
export function withCaveat(section: Section, questions: string[], gaps: Gap[], language: string): Section {
  const own = questions.map((asked) =>
    gaps.find(({ question, coverage, unmatched }) => question === asked && (coverage === 'weak' || unmatched)),
  );
  const first = sentencesOf(section).find(({ origin, author }) => origin && author === 'model');
  if (!first || first.opener || !own[0] || own.includes(undefined)) return section;
  const phrases = phrasesFor(language);
  const nearest = own[0].unmatched ? phrases.unmatched(own[0].unmatched) : phrases.nearest;
  return {
    ...section,
    blocks: mapSentences(section.blocks, (line) => (line === first ? openedWith(nearest, line) : line)),
  };
}
