import { citedIn } from '../../../facts/markers.ts';
import { best } from '../../../text/collections.ts';
import { endsInStop } from '../../../text/line-breaks.ts';
import { countWords } from '../../../text/words.ts';
import type { DraftBlock, OfferedFact, SummaryRequest } from '../../writing-tasks.ts';
import { top } from './ranking.ts';

const MAX_SENTENCES = 5;
const EASY_WORDS = 30;

/** The strongest sentence of each of the strongest sections, in the report's order. */
export function summarise({ sections, facts, words }: SummaryRequest): DraftBlock[] {
  const factOf = (sentence: string): OfferedFact | undefined => facts[Number(citedIn(sentence)[0]?.slice(1)) - 1];
  const strength = (sentence: string): number => {
    const fact = factOf(sentence);
    // A disputed figure must stay beside its rival.
    if (!fact || fact.standing !== 'current' || fact.rivals.length > 0 || !endsInStop(fact.text)) return 0;
    return fact.salience * Math.min(1, (EASY_WORDS / countWords(fact.text)) ** 0.3);
  };

  const leaders = sections.flatMap(({ blocks }) => {
    const prose = blocks.filter(({ kind }) => kind !== 'table').flatMap(({ sentences }) => sentences);
    const canSpare = blocks.flatMap(({ sentences }) => sentences).length > 1;
    return (canSpare && best(prose, strength, Number.MIN_VALUE)) || [];
  });
  let room = words;
  const chosen = top(leaders, MAX_SENTENCES, strength).filter((sentence, rank) => {
    room -= countWords(factOf(sentence)!.text);
    return rank === 0 || room >= 0;
  });
  const sentences = leaders.filter((sentence) => chosen.includes(sentence));
  return sentences.length === 0 ? [] : [{ kind: sentences.length > 2 ? 'list' : 'paragraph', sentences }];
}
