import type { Labels } from './labels/index.ts';
import { type Content, h, type Markup } from './markup.ts';

/** What choosing one sentence or claim shows. */
export interface Panel {
  id: string;
  body: Content;
}

export function panelId(id: string): string {
  return `evidence-${id}`;
}

/** The id of the sentence or claim in the running text. */
export function placeId(id: string): string {
  return `at-${id}`;
}

/** Each panel is shown while it is the URL's fragment, so it opens with no script and can be linked to. */
export function renderPanels(panels: Panel[], labels: Labels): Markup[] {
  const step = (to: Panel | undefined, rel: string, label: string, arrow: string): Markup =>
    to ? h('a', { href: `#${panelId(to.id)}`, rel, 'aria-label': label }, arrow) : h('a', arrow);
  return panels.map(({ id, body }, index) =>
    h(
      'aside.panel',
      { id: panelId(id), tabindex: -1, 'aria-label': labels.evidence },
      h(
        'div.panel-bar',
        h('span.kicker', labels.evidence, h('span.count', `${index + 1} / ${panels.length}`)),
        step(panels[index - 1], 'prev', labels.previous, '←'),
        step(panels[index + 1], 'next', labels.next, '→'),
        h('a.close', { href: `#${placeId(id)}`, 'aria-label': labels.close }, '×'),
      ),
      body,
    ),
  );
}
