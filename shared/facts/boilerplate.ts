import { groupBy, tally, unique } from '../text/collections.ts';
import { findQuantities } from '../text/quantities/index.ts';
import type { Unit } from '../text/unit.ts';
import { placeOf } from './unit-diff.ts';

const LEAST_PAGES_OF_A_SITE = 3;
const LEAST_PAGES_OF_A_BUNDLE = 5;

interface Page {
  location: string;
  units: Unit[];
}

/**
 * Drops what a site, or the whole bundle, repeats on most of its pages, and what one page says twice. Repeated
 * quantities and table rows stay, since they may be facts on which the pages agree.
 */
export function withoutBoilerplate<P extends Page>(pages: P[]): P[] {
  const everywhere = repeatedOn(pages, LEAST_PAGES_OF_A_BUNDLE);
  const onSite = new Map(
    Array.from(groupBy(pages, hostOf), ([host, group]) => [
      host,
      host ? repeatedOn(group, LEAST_PAGES_OF_A_SITE) : null,
    ]),
  );
  return pages.map((page) => {
    const onThisSite = onSite.get(hostOf(page));
    const seen = new Set<string>();
    const units = page.units.filter((unit) => {
      const place = placeOf(unit);
      if (seen.has(place)) return false;
      seen.add(place);
      return unit.kind === 'row' || !(everywhere.has(unit.text) || onThisSite?.has(unit.text));
    });
    return { ...page, units };
  });
}

function repeatedOn(pages: Page[], leastPages: number): Set<string> {
  const counts = tally(pages.map(({ units }) => unique(units.map((unit) => unit.text))));
  const repeated = [...counts].filter(([, count]) => count >= leastPages && count > pages.length / 2);
  return new Set(repeated.map(([text]) => text).filter((text) => findQuantities(text).length === 0));
}

function hostOf({ location }: Page): string {
  return URL.canParse(location) ? new URL(location).host : '';
}
