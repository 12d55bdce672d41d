import { best } from '../../../text/collections.ts';
import { figuresIn } from '../../../text/figures.ts';
import { refersBack } from '../../../text/sentence-form.ts';
import { countWords } from '../../../text/words.ts';
import { type FactView, seriesOf } from '../../fact-view.ts';
import { plainContrast } from '../compare/contrast.ts';
import { leads, placeOf, wordsShown } from '../passages.ts';
import type { SearchQuery } from '../questions.ts';
import { offersOf, type PickedFact } from './offers.ts';
import type { Search } from './signals.ts';

type Traits = { words: number; series: string; place: string; isStory: boolean; figures: string[] };

const MOST_PICKS = 250;
/** A passage counts for nothing at these likenesses to one that is shown, and for less within `fading` of them. */
const REPEATS = { inChorus: 0.7, same: 0.8, withOwnFigure: 0.95, fading: 0.4 };
/** So long a title is a headline, and so long a sentence says what it is about, whichever site carries it. */
const STORY_WORDS = { title: 10, sentence: 15 };

/** What to show, best first: the most value for its words, each passage counting for less once its like is shown. */
export function pick(queries: SearchQuery[], found: Search, facts: FactView[]): PickedFact[] {
  const open = new Map<PickedFact, number>(offersOf(queries, found, facts).map((choice) => [choice, 1]));
  const traits = new Map(Array.from(open.keys(), (choice) => [choice, traitsOf(facts[choice.group[0]!]!)]));
  // Each question, and then each side under it, has a passage before the rest have more.
  const served = new Set<number | string>();
  const priorityOf = (one: PickedFact): number => {
    const isOwed = one.opens > 0 && !served.has(one.query) && queries.length > 1;
    const boost = isOwed ? 1 + 20 * one.opens : one.side && !served.has(`${one.query} ${one.side}`) ? 4 : 1;
    return (one.isAnswer ? 1000 : 0) + (boost * one.value * open.get(one)!) / Math.sqrt(traits.get(one)!.words + 8);
  };
  const picked: PickedFact[] = [];
  while (open.size > 0 && picked.length < MOST_PICKS) {
    const next = best(open.keys(), priorityOf)!;
    served.add(next.opens > 0 ? next.query : '').add(`${next.query} ${next.side}`);
    const shown = facts[next.group[0]!]!;
    open.delete(next);
    // A lead-in is quoted with what follows it, and must not be said twice.
    if (picked.some(({ group }) => leads(shown, facts[group[0]!]!))) continue;
    const lead = picked.findIndex(({ group }) => leads(facts[group[0]!]!, shown));
    // One that has a lead-in of its own keeps its place, or that would be lost.
    if (lead < 0 || next.isWeak || refersBack(facts[picked[lead]!.group[0]!]!.text)) picked.push(next);
    else if (picked[lead]!.group.length === 1) picked[lead] = { ...picked[lead]!, group: next.group };
    for (const [choice, novelty] of open) {
      const [other, ours, theirs] = [facts[choice.group[0]!]!, traits.get(next)!, traits.get(choice)!];
      const isStory = ours.isStory && theirs.isStory;
      if (other.row || !(isStory || found.agreement > 0.5 || ours.series === theirs.series)) continue;
      const likeness = found.likeness.between(next.group[0]!, choice.group[0]!);
      // In another place the same words may be about another subject.
      const isRepeat =
        likeness > REPEATS.same &&
        (isStory || ours.place === theirs.place) &&
        plainContrast(other, { ...shown, setting: other.setting }) === 'none';
      const hasOwnFigure = theirs.figures.some((key) => !ours.figures.includes(key));
      const spent = REPEATS[found.agreement > 0.5 ? 'inChorus' : hasOwnFigure ? 'withOwnFigure' : 'same'];
      if (isRepeat) open.delete(choice);
      else open.set(choice, Math.min(novelty, Math.max(0.01, (spent - likeness) / REPEATS.fading)));
    }
  }
  return picked;
}

function traitsOf(fact: FactView): Traits {
  const [{ text, source }, words] = [fact, wordsShown(fact)];
  const isStory = countWords(source.title) >= STORY_WORDS.title && countWords(text) >= STORY_WORDS.sentence;
  return {
    words,
    series: seriesOf(source),
    place: placeOf(fact),
    isStory,
    figures: figuresIn(text).map(({ key }) => key),
  };
}
