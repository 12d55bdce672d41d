import { factsCitedIn } from '../document/blocks.ts';
import type { Cause, Report } from '../facts/report.ts';
import { byId } from '../text/collections.ts';
import { figuresIn } from '../text/figures.ts';
import { standingCauses } from './change-reasons.ts';

type Stale = NonNullable<Report['staleHeadings']>;

/** The figures in a person's title and headings that cited facts gave and no longer do. Each stays until it is mended. */
export function staleHeadings(previous: Report, next: Report, edits: Cause[]): Stale {
  const cited = factsCitedIn(...previous.sections);
  const now = byId(next.facts.filter(({ standing }) => standing === 'current'));
  const stated = previous.facts.filter(({ id, standing }) => cited.has(id) && standing === 'current');
  // A fact that has only merged with another, or ceased to matter, is still in its source.
  const upset = new Set([...edits, ...standingCauses(previous, next)].map(({ fact }) => fact));
  const headings = [next, ...next.sections].flatMap(({ title, typedTitle }) => (typedTitle ? title : []));
  return headings.flatMap((heading) =>
    figuresIn(heading).flatMap(({ text: figure, key, incidental }) => {
      // A heading may be too short to show its language, and so whether "1.200" is over a thousand.
      const gives = (text = ''): boolean => figuresIn(text).some((one) => one.key === key || one.text === figure);
      const known = previous.staleHeadings?.find((one) => one.figure === figure)?.facts;
      const facts = known ?? stated.flatMap(({ id, text }) => (gives(text) ? id : []));
      const holds = (id: string): boolean => (!known && !upset.has(id)) || gives(now.get(id)?.text);
      return incidental || facts.length === 0 || facts.some(holds) ? [] : { heading, figure, facts };
    }),
  );
}

export function staleHeadingLines({ staleHeadings: all = [] }: Report): string[] {
  return all.map(({ heading, figure }) => `Your heading “${heading}” gives ${figure}, and its source no longer does.`);
}
