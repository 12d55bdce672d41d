import { webAddress } from '../../sources/urls.ts';
import { type Content, h, joined, type Markup } from './markup.ts';
import { linkTo } from './page.ts';

interface SourceHeading {
  title: string;
  location: string;
  number?: number | string;
  /** Its page, date and standing. */
  details: Content[];
}

/** Quotes under the name of their source. */
export function sourceCard({ title, location, number, details }: SourceHeading, quotes: Content): Markup {
  const address = webAddress(location);
  const place = address ? new URL(address).host : title && title !== location && location;
  return h(
    'figure.card',
    h(
      'figcaption',
      number !== undefined && h('span.number', number),
      h('span', h('cite', linkTo(location, title || location)), h('small', joined([place, ...details], ' · '))),
    ),
    quotes,
  );
}
