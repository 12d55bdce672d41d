import { withoutMarkers } from '../../../text/markers.ts';
import { unique } from '../../../text/collections.ts';
import { tokens } from '../../../text/words.ts';
import type { DraftedSentence, Verification } from '../../writing-tasks.ts';

/** This engine adds no word of its own, so a word that the quotes lack is reason enough to refuse a sentence. */
export function verify({ text, quotes }: DraftedSentence): Verification {
  const quoted = new Set(quotes.flatMap((quote) => tokens(`${quote.source}\n${quote.text}`)));
  const missing = unique(tokens(withoutMarkers(text)).filter((word) => !quoted.has(word)));
  if (missing.length === 0 && quotes.length > 0) return { verdict: 'supported' };
  return { verdict: 'unsupported', problem: `Not in the quotes: ${missing.join(', ')}` };
}
