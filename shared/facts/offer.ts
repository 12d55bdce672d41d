import type { OfferedFact } from '../engines/writing-tasks.ts';
import type { Mention } from './fact.ts';
import type { StoredSource } from './report.ts';

/** A mention as an engine sees it, before anything is known of its place in the report. */
export function offer(mention: Mention, source: StoredSource, salience: number): OfferedFact {
  return {
    text: mention.text,
    source: { id: source.id, title: source.title, date: source.date, offset: mention.anchors[0]!.start },
    heading: mention.heading,
    setting: mention.wording ? undefined : mention.setting,
    row: mention.row,
    salience,
    essential: false,
    standing: source.superseded ? 'superseded' : 'current',
    rivals: [],
  };
}
