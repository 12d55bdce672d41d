import { best } from '../shared/text/collections.ts';
import { containment } from '../shared/text/similarity.ts';
import { keywords } from '../shared/text/words.ts';
import type { Answerers } from './stand-in.ts';

const FIGURE = /(?<!\{\{)\b\d(?:[\d,.]*\d)?/g;

/** The lines of a `mend` message, each with its note and passages if it has them. */
export function listedLines(message: string) {
  const texts = new Map(Array.from(message.matchAll(/^\[(\d+)\] (.*)$/gm), ([, n, text]) => [Number(n), text!]));
  return Array.from(
    message.matchAll(/^Line (\d+): (.*)(?:\n {2}NOTE: (.*) Passages: (.*))?$/gm),
    ([, n, text, note, listed = '']) => ({
      n: Number(n),
      text: text!,
      note,
      passages: (listed.match(/\d+/g) ?? []).map((number) => ({ n: Number(number), text: texts.get(Number(number))! })),
    }),
  );
}

/** A dull mender: it takes the figures of the sentence that has a line's words, and removes a line that none has. */
export const fixAnswers: Answerers = {
  trace_changes: () => ({ lines: [] }),
  mend: (message) => ({
    edits: listedLines(message)
      .filter(({ note }) => note)
      .map(({ n, text, passages }) => {
        const words = new Set(keywords(text.replace(/\{\{\d+\}\}/g, '').replace(FIGURE, '')));
        const sentences = passages.flatMap((passage) =>
          passage.text.split(/(?<=\.) | › /).map((said) => ({ n: passage.n, said })),
        );
        const closest = best(sentences, ({ said }) => containment(words, new Set(keywords(said))), 0.7);
        if (!closest) return { n, passages: [], reason: 'No source says so.', action: 'remove', text: '' };
        const figures = closest.said.match(FIGURE) ?? [];
        const corrected = text.replace(FIGURE, (figure) => figures.shift() ?? figure);
        return {
          n,
          passages: [closest.n],
          reason: 'The source has another figure.',
          action: 'correct',
          text: corrected,
        };
      }),
  }),
};
