import { unique } from '../../text/collections.ts';
import { findQuantities } from '../../text/quantities/index.ts';
import { keywordIndex } from '../../text/search.ts';
import type { JudgedClaim, Pointer } from '../audit.ts';

const LINES_BEFORE = 2;
const LINES_ALIKE = 2;
const TERMS = 8;
const EXAMPLE_LINES = 5;

/** What else in the report a flagged line may build on. */
export interface Premises {
  /** The quotes behind the lines that a conclusion may follow from, or that a total may add up. */
  quotes: Pointer[];
  /** The author's own lines with figures, which may set up a worked example. */
  example: string[];
}

/** A conclusion or a total seldom shares its words with the passages that it rests on, so no search finds them. */
export function premiseFinder(claims: JudgedClaim[]): (index: number) => Premises {
  const alike = keywordIndex(claims.map(({ text }) => text));
  const units = claims.map(({ text }) => unitsIn(text));
  const isSourced = (at: number): boolean => claims[at]!.verdict === 'supported' && claims[at]!.evidence.length > 0;

  function groundsOf(index: number): number[] {
    const before = [...claims.keys()].slice(Math.max(0, index - LINES_BEFORE), index).filter(isSourced);
    const hits = alike.search(claims[index]!.text, LINES_ALIKE, (at) => at !== index && isSourced(at));
    return unique([...before, ...hits.map((hit) => hit.index)]);
  }

  /** A term that the report gets wrong counts too, since its quote has the right one. */
  function termsOf(index: number): number[] {
    const sought = claims[index]!.figures.flatMap(({ text }) => unitsIn(text));
    return [...claims.keys()]
      .filter((at) => at !== index && (isSourced(at) || claims[at]!.conflict))
      .filter((at) => units[at]!.some((unit) => sought.includes(unit)))
      .sort((a, b) => Math.abs(a - index) - Math.abs(b - index))
      .slice(0, TERMS);
  }

  return (index) => {
    const { figures, marks } = claims[index]!;
    const hasFigures = figures.length > 0;
    // A line with a citation of its own says where its support is.
    const lines = hasFigures ? termsOf(index) : marks.length === 0 ? groundsOf(index) : [];
    const own = hasFigures
      ? claims.slice(0, index).filter(({ kind }, at) => kind === 'assessment' && units[at]!.length > 0)
      : [];
    return {
      quotes: lines.flatMap((at) => claims[at]!.evidence.slice(0, 1)),
      // A bare "Suppose 40 staff." asserts nothing and is no claim, so it is found as the sentence before one.
      example: unique(
        own.slice(-EXAMPLE_LINES).flatMap(({ setting = [], text }) => [...setting.slice(-1).filter(hasNumber), text]),
      ),
    };
  };
}

function unitsIn(text: string): (string | undefined)[] {
  return findQuantities(text).flatMap(({ kind, unit }) => (kind === 'number' ? [unit] : []));
}

function hasNumber(text: string): boolean {
  return unitsIn(text).length > 0;
}
