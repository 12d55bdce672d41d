import { markersFor, splitAtMarkers } from '../text/markers.ts';
import { hasCjk } from '../text/words.ts';
import type { Block } from './tree.ts';

const STOP = /[.!?。！？]$/;
const CLOSED = /[.!?。！？…:：]["'”’」)）]{0,2}$/;

/** One line, with the last citation inside the full stop, so that every reader of Markdown keeps the two together. */
export function tidyCell(text: string, kind: Block['kind']): string {
  const line = text.replace(/\s+/g, ' ').trim().replaceAll('}} {{', '}}{{');
  const pieces = splitAtMarkers(line);
  const space = hasCjk(line) ? '' : ' ';
  let ending = pieces.pop()!.text;
  const last = pieces.at(-1);
  if (kind !== 'table' && last && (ending === '' || (ending.length === 1 && STOP.test(ending)))) {
    const stop = STOP.exec(last.text)?.[0];
    if (stop) last.text = last.text.slice(0, -1);
    const needsStop = kind === 'paragraph' && !CLOSED.test(last.text);
    ending = stop ?? (ending || (needsStop ? (space ? '.' : '。') : ''));
  }
  const cited = pieces.map(({ text: words, facts }) => `${words}${words && space}${markersFor(facts)}`);
  return cited.join('') + ending;
}

export function withoutFullStop(text: string): string {
  return text.replace(/[.。]$/, '');
}

/** A heading or question, made fit to stand before another sentence. */
export function asSentence(text: string): string {
  return CLOSED.test(text) ? text : text + (hasCjk(text) ? '。' : '.');
}
