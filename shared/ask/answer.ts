import { z } from 'zod';
import { quoteFor } from '../audit/passages.ts';
import type { Sentence } from '../document/tree.ts';
import { partAt } from '../sources/source.ts';
import { byId, unique } from '../text/collections.ts';
import { citedIn, mapMarkers, withoutMarkers } from '../text/markers.ts';
import { linesIn } from '../text/setting.ts';
import type { Citable, SourceWithText } from './citable.ts';

const answerCitationSchema = z.object({
  /** The URL, or the path in the bundle. */
  source: z.string(),
  title: z.string(),
  /** The page, slide, sheet, notebook cell or time. */
  part: z.string().optional(),
  /** A range of the source's stored text, exactly. */
  quote: z.string(),
  /** Its headings, lead-ins and footnotes, and for a result from a table, how it was worked out. */
  setting: z.array(z.string()),
  /** A table's row with its column names, or a result whose first row is the quote. */
  row: z.string().optional(),
  /** Absent while it is current. */
  standing: z.enum(['earlier', 'superseded']).optional(),
});
export type AnswerCitation = z.infer<typeof answerCitationSchema>;

export const answerSchema = z.object({
  /** "passages": the closest ones, unchecked as an answer, since no model wrote one or none of it passed the checks. */
  status: z.enum(['answered', 'passages', 'not-stated']),
  /** A sentence or passage a line. `[1]` is the first citation. */
  answer: z.string(),
  citations: z.array(answerCitationSchema),
  /** How many sentences failed the checks. */
  leftOut: z.int(),
});
export type Answer = z.infer<typeof answerSchema>;

export const NOT_STATED: Answer = {
  status: 'not-stated',
  answer: 'The sources do not say.',
  citations: [],
  leftOut: 0,
};

/** A search may miss the answer, so silence in what it found is no more than that. */
export const NOT_FOUND: Answer = {
  ...NOT_STATED,
  answer: 'The sources do not say, in the passages that a search found.',
};

export function lineOf({ kind, cells }: Sentence): string {
  return (kind === 'assessment' ? "Factline's own view: " : '') + cells.join(' ');
}

/** Numbers the markers of the lines in order of first use, and gives each its quote. */
export function numbered(
  lines: string[],
  citable: Citable[],
  sources: SourceWithText[],
): Pick<Answer, 'answer' | 'citations'> {
  const ids = unique(lines.flatMap(citedIn));
  const named = byId(sources);
  const citations = ids.map((id): AnswerCitation => {
    const { view, mention, passage } = citable.find((one) => one.view.id === id)!;
    const source = named.get(mention.source)!;
    const claim = lines
      .filter((line) => citedIn(line).includes(id))
      .map(withoutMarkers)
      .join(' ');
    const { start, end } = passage ? quoteFor(claim, passage) : mention.anchors[0]!;
    const part = unique([start, end - 1].flatMap((at) => partAt(source, at) || [])).join(' to ');
    return {
      source: source.location,
      title: source.title,
      ...(part && { part }),
      quote: source.text.slice(start, end),
      setting: linesIn(view.setting, 'heading', 'lead', 'note'),
      ...(view.row && { row: view.text }),
      ...(view.standing !== 'current' && { standing: view.standing }),
    };
  });
  return { answer: lines.map((line) => mapMarkers(line, (id) => `[${ids.indexOf(id) + 1}]`)).join('\n'), citations };
}
