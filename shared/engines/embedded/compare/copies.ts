import { groupBy } from '../../../text/collections.ts';
import { linesIn } from '../../../text/setting.ts';
import { countWords, isNegated } from '../../../text/words.ts';
import type { FactView } from '../../fact-view.ts';
import { ownWords } from './contrast.ts';

/** Fewer words, such as "Not included", are true of many things. */
const LEAST_WORDS = 6;
/** More copies than this are a line of a form. */
const MOST_COPIES = 8;
/** A paper's raised citation numbers, run into the word before: "in two trials3,4". */
const RAISED_NUMBERS = /(?<=\p{Ll}{4})\d{1,3}(?:[,–]\d{1,3})*(?=[ ,.;]|$)/gu;

/**
 * Pairs in the same words, of which the first adds nothing to the second: all that qualifies it qualifies the second
 * too. They are a table that a page prints twice, or a list that a summary repeats under a shorter lead-in.
 */
export function copiesIn(facts: FactView[]): [number, number][] {
  const texts = facts.map(({ text }) => text.replace(/[.;。；]$/, ''));
  const bare = texts.map((text) => text.replace(RAISED_NUMBERS, ''));
  const worded = [...facts.keys()].filter((at) => facts[at]!.row || countWords(bare[at]!) >= LEAST_WORDS);
  const groups = [...groupBy(worded, (at) => bare[at]).values()].filter(({ length }) => length <= MOST_COPIES);
  const isCopy = (a: number, b: number): boolean => {
    // With digits on both, those may be what they differ in, as "python2" and "python3" do.
    const isWorded = texts[a] === texts[b] || texts[a] === bare[a] || texts[b] === bare[b];
    const [ours, theirs] = [facts[a]!, facts[b]!];
    // Of a table that stands twice under one heading, either copy will do.
    const isReprint =
      !!ours.row && ours.source.id === theirs.source.id && ours.setting.at(-1)?.text === theirs.setting.at(-1)?.text;
    return a !== b && isWorded && (addsNoQualifier(ours, theirs) || (isReprint && addsNoQualifier(theirs, ours)));
  };
  return groups.flatMap((group) =>
    group.flatMap((a) => group.filter((b) => isCopy(a, b)).map((b): [number, number] => [a, b])),
  );
}

function addsNoQualifier(fact: FactView, other: FactView): boolean {
  const [ours, theirs] = [fact, other].map(({ setting, row }) =>
    [...(row ? linesIn(setting, 'heading') : []), ...linesIn(setting, 'lead', 'note')].join(' '),
  ) as [string, string];
  const hasOwnFigure = ours.match(/\d+/g)?.some((figure) => !theirs.includes(figure));
  return isNegated(ours) === isNegated(theirs) && ownWords(ours, theirs).length === 0 && !hasOwnFigure;
}
