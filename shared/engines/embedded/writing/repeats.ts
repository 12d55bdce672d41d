import { findQuantities } from '../../../text/quantities/index.ts';
import { containment } from '../../../text/similarity.ts';
import { isNegated } from '../../../text/words.ts';
import type { Entry } from './evidence.ts';
import { termsOf } from './terms.ts';

const SAME_WORDS = 0.7;
const SAME_SUBJECT = 0.2;
/** Two statements may share smaller numbers by chance. */
const TELLING_FIGURE = { alone: 100, withOthers: 12 };
const MOST_FIGURES = 0.5;

const figuresRead = new WeakMap<Entry, Set<number>>();

/** Whether earlier statements have made an entry's point, in its words or with its figures. */
export function isRepeat(entry: Entry, earlier: Entry[]): boolean {
  const alike = earlier.filter(
    (other) => Math.max(containment(entry.terms, other.terms), containment(other.terms, entry.terms)) >= SAME_SUBJECT,
  );
  const comparable = alike.filter((other) => !isCounterpart(entry, other));
  if (comparable.some((other) => sharesWords(entry, other))) return true;
  if (entry.candidate.row) return false;

  const shares = comparable.map((other) => shareOfFigures(entry, other)).filter((share) => share > 0);
  // A finding may come back once, if it brings as many new figures with it.
  return shares.some((share) => share > MOST_FIGURES) || shares.length > 1;
}

/** The same words about another name, with another figure or negated: a further case or a rival, and no repeat. */
export function isCounterpart(entry: Entry, other: Entry): boolean {
  if (containment(entry.terms, other.terms) < SAME_SUBJECT) return false;
  const own = (a: Entry, b: Entry): string[] => [...a.terms].filter((term) => !b.terms.has(term));
  const differsInParticulars = (a: Entry, b: Entry): boolean => {
    const names = namesIn(a);
    return own(a, b).length > 0 && own(a, b).every((term) => names.has(term) || /\d/.test(term));
  };
  const isReworded = containment(entry.terms, other.terms) >= SAME_WORDS;
  if (isReworded && (!sameFigures(entry, other) || isNegated(entry.candidate.text) !== isNegated(other.candidate.text)))
    return true;
  return (
    entry.terms.size <= 2 * other.terms.size && differsInParticulars(entry, other) && differsInParticulars(other, entry)
  );
}

function namesIn({ candidate }: Entry): Set<string> {
  return termsOf(candidate.text.match(/\p{Lu}[\p{L}\d]*/gu)?.join(' ') ?? '');
}

function sharesWords(entry: Entry, other: Entry): boolean {
  const shared = containment(entry.terms, other.terms);
  if (entry.candidate.row) return shared === 1;
  return (shared >= SAME_WORDS || containment(other.terms, entry.terms) >= 0.85) && sameFigures(entry, other);
}

function sameFigures(entry: Entry, other: Entry): boolean {
  return [...entry.terms].every((term) => !/\d/.test(term) || other.terms.has(term));
}

function shareOfFigures(entry: Entry, other: Entry): number {
  const shared = [...figuresOf(entry)].filter((figure) => figuresOf(other).has(figure));
  // One figure under another opening name, as in two models of one size, is a coincidence.
  const subject = termsOf(/^\p{Lu}\p{L}+/u.exec(entry.candidate.text)?.[0] ?? '');
  const hasSubject = [...subject].every((term) => other.terms.has(term));
  const least = shared.length > 1 ? TELLING_FIGURE.withOthers : hasSubject ? TELLING_FIGURE.alone : Infinity;
  const isTelling = shared.some((figure) => figure > least);
  return isTelling ? shared.length / figuresOf(entry).size : 0;
}

/** Rounded, since one source's 4,998 is another's 5,000. "One" and "two" are seldom findings. */
function figuresOf(entry: Entry): Set<number> {
  const read = (): number[] =>
    findQuantities(entry.candidate.text).flatMap(({ kind, value }) =>
      kind === 'number' && value !== 1 && value !== 2 ? Number(value.toPrecision(3)) : [],
    );
  return figuresRead.get(entry) ?? figuresRead.set(entry, new Set(read())).get(entry)!;
}
