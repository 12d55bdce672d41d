import { partAt, type Source } from '../sources/source.ts';
import { unique } from '../text/collections.ts';
import { unsupportedQuantities } from '../text/quantities/index.ts';
import type { Excerpt, Span, Unit } from '../text/unit.ts';
import type { Anchor, Mention } from './fact.ts';
import { defuseMarkers } from '../text/markers.ts';

export function anchorAt(source: Pick<Source, 'id' | 'text' | 'parts'>, { start, end }: Span): Anchor {
  return {
    source: source.id,
    start,
    end,
    quote: source.text.slice(start, end),
    part: partAt(source, start) || undefined,
  };
}

/** Every range that a mention of this unit may be pinned to. */
export function spansOf(unit: Unit): Span[] {
  return [unit, unit.heading, unit.lead, unit.row?.header].filter((span) => span !== undefined);
}

interface Pointing {
  /** The units that state the fact; at least one. */
  units: Unit[];
  context: Unit[];
  restatement?: string;
}

/** Pins a fact to its quotes. A restatement with a quantity that they do not hold gives way to the source's words. */
export function mentionOf({ units, context, restatement }: Pointing, anchor: (span: Span) => Anchor): Mention {
  const first = units[0]!;
  const wording = defuseMarkers(units.map((unit) => unit.text).join(' '));
  const proposed = restatement && defuseMarkers(restatement.replace(/\s+/g, ' ').trim());
  const standsAlone = first.kind === 'sentence' && (!proposed || proposed === wording);
  const above = standsAlone ? [] : units.flatMap((unit) => [unit.heading, unit.lead]);
  const setting = distinct([...above, ...context].filter((excerpt): excerpt is Excerpt => excerpt !== undefined));
  const settingTexts = unique(setting.map((excerpt) => defuseMarkers(excerpt.text)));
  const restated =
    proposed &&
    proposed !== wording &&
    unsupportedQuantities(proposed, [wording, ...settingTexts], { exact: true }).length === 0;

  const anchors = units.map(anchor);
  const headers = distinct(units.flatMap((unit) => unit.row?.header ?? []));
  const row = units.length === 1 && !restated ? first.row : undefined;
  return {
    source: anchors[0]!.source,
    text: restated ? proposed : wording,
    wording: restated ? wording : undefined,
    setting: settingTexts.length > 0 ? settingTexts : undefined,
    anchors: [...anchors, ...[...headers, ...setting].map((span) => ({ ...anchor(span), context: true }))],
    heading: first.heading?.text,
    row: row && { columns: row.columns.map(defuseMarkers), cells: row.cells.map(defuseMarkers) },
  };
}

export function wordingOf(mention: Mention): string {
  return mention.wording ?? mention.text;
}

/** All that a sentence may rest on when it cites this mention. */
export function evidenceOf(mention: Mention): string[] {
  return [...(mention.setting ?? []), wordingOf(mention)];
}

function distinct<T extends Span>(spans: T[]): T[] {
  return [...new Map(spans.map((span) => [span.start, span])).values()];
}
