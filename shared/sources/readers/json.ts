import { z } from 'zod';
import { decodeText, withLineFeeds } from '../decode.ts';
import { failed, type Document, type Reading } from '../document.ts';

const recordSchema = z.object({
  url: z.string().optional(),
  path: z.string().optional(),
  title: z.string().optional(),
  content: z.string(),
});

export async function read(bytes: Uint8Array, path: string): Promise<Reading> {
  const documents = (await decodeText(bytes)).split('\n').flatMap((line, index): Document[] => {
    if (!line.trim()) return [];
    const place = `${path}#line-${index + 1}`;
    try {
      const record = recordSchema.parse(JSON.parse(line));
      return [
        { location: record.url || record.path || place, title: record.title, text: withLineFeeds(record.content) },
      ];
    } catch {
      return [{ location: place, text: '', unread: failed(`line ${index + 1} is not a valid record`) }];
    }
  });
  return { documents };
}
