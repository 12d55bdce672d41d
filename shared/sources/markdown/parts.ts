import type { Document } from '../document.ts';

/** Joins pages, slides or sheets into one text, noting where each starts. Empty ones are left out. */
export function joinParts(pieces: { label: string; text: string }[]): Pick<Document, 'text' | 'parts'> {
  const filled = pieces.filter(({ text }) => text.trim());
  let start = 0;
  const parts = filled.map(({ label, text }) => {
    const part = { label, start };
    start += text.length + 2;
    return part;
  });
  return { text: filled.map(({ text }) => text).join('\n\n'), parts };
}
