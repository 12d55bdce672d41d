import { unique } from '../text/collections.ts';
import { figuresIn, withoutFigures } from '../text/figures.ts';
import type { Quantity } from '../text/quantities/index.ts';
import { keywords } from '../text/words.ts';

/** A figure with the words between it and the figures on either side. */
interface FigureSlot {
  figure: Quantity;
  sides: [before: string[], after: string[]];
}

/** The figures that an edit has put in one another's places. Each is still in its quotes, so no other check sees it. */
export function movedFigures(original: string, text: string): Quantity[] {
  const [old, now] = [slotsOf(original), slotsOf(text)];
  // A table's caption comes before the row, and is not the person's.
  if (withoutFigures(original).endsWith(withoutFigures(text))) {
    const same = old.slice(old.length - now.length).map(({ figure }) => figure.key);
    return now.flatMap(({ figure }, at) => (figure.key !== same[at] && same.includes(figure.key) ? figure : []));
  }
  const wasAt = ({ figure }: FigureSlot): FigureSlot | undefined => {
    const found = old.filter((slot) => slot.figure.value === figure.value);
    return found.length === 1 ? found[0] : undefined;
  };
  const areSwapped = (a: FigureSlot, b: FigureSlot): boolean => {
    const [wasA, wasB] = [wasAt(a), wasAt(b)];
    if (!wasA || !wasB || wasA === wasB) return false;
    const kept = sidesLike(a, wasA, wasB).length + sidesLike(b, wasB, wasA).length;
    const [ofA, ofB] = [sidesLike(a, wasB, wasA), sidesLike(b, wasA, wasB)];
    // The words between two figures may belong to either, so they alone show nothing.
    return ofA.length > 0 && ofB.length > 0 && unique([...ofA, ...ofB]).length > Math.max(1, kept);
  };
  return now.flatMap((slot) => (now.some((other) => areSwapped(slot, other)) ? slot.figure : []));
}

function slotsOf(text: string): FigureSlot[] {
  const figures = figuresIn(text);
  const between = [undefined, ...figures].map((last, at) => keywords(text.slice(last?.end, figures[at]?.start)));
  return figures.map((figure, at) => ({ figure, sides: [between[at]!, between[at + 1]!] }));
}

/** The sides of a slot that have a word which tells `one` from `other`. */
function sidesLike({ sides }: FigureSlot, one: FigureSlot, other: FigureSlot): string[][] {
  return sides.filter((words, side) =>
    words.some((word) => one.sides[side]!.includes(word) && !other.sides[side]!.includes(word)),
  );
}
