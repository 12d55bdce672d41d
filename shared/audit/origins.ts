import { z } from 'zod';
import { sourceLabel } from '../engines/fact-view.ts';
import type { Source } from '../sources/source.ts';
import { hasBanner } from '../sources/supersession-notices.ts';
import { tally, unique } from '../text/collections.ts';
import { plainText } from '../text/plain-text.ts';
import { keywords } from '../text/words.ts';

const TOP_CHARACTERS = 1500;

/** Whose a passage is. */
export const originSchema = z.object({
  /** Its source's title, date and location. */
  label: z.string(),
  /** The words of that label which no other source's has. Absent where there is no other source. */
  names: z.array(z.string()).optional(),
  /** A line at its source's top that seems to withdraw it. */
  banner: z.string().optional(),
});
export type LinkOrigin = z.infer<typeof originSchema>;

export type AuditedSource = Pick<Source, 'id' | 'title' | 'text'> &
  Partial<Pick<Source, 'location' | 'date'>> & {
    /** The title of a source that says it replaces this one. */
    successor?: string;
  };

export function originsOf(sources: AuditedSource[]): LinkOrigin[] {
  const labels = sources.map((source) => `${sourceLabel(source)} ${source.location ?? ''}`);
  const words = labels.map((label) => unique(keywords(label)));
  const uses = tally(words);
  return sources.map(({ text, successor }, index) => ({
    label: labels[index]!,
    names: sources.length > 1 ? words[index]!.filter((word) => uses.get(word) === 1) : undefined,
    banner: bannerOf(text) ?? (successor && `Superseded by ${successor}`),
  }));
}

function bannerOf(text: string): string | undefined {
  const line = hasBanner(text) ? text.slice(0, TOP_CHARACTERS).split('\n').find(hasBanner) : undefined;
  return line && plainText(line);
}
