import type { AuditedClaim } from '../../shared/audit/audit.ts';
import { best } from '../../shared/text/collections.ts';
import { containment, jaccard } from '../../shared/text/similarity.ts';
import { keywords } from '../../shared/text/words.ts';
import type { Verdicts } from './peer.ts';

/** A peer does not say where a statement came from, so it goes to the sentence that holds most of its words. */
export function originOf(statement: string, sentences: string[]): string | undefined {
  const words = new Set(keywords(statement));
  const scoreOf = (sentence: string): number => {
    const held = new Set(keywords(sentence));
    // The second term only breaks ties, in favour of the sentence with less besides.
    return containment(words, held) + jaccard(words, held) / 1000;
  };
  return best(sentences, scoreOf, Number.MIN_VALUE);
}

export function flaggedByPeer(verdicts: Verdicts, sentences: string[]): Set<string> {
  const unsupported = verdicts.filter(({ verdict }) => verdict === 0);
  return new Set(unsupported.flatMap(({ statement }) => originOf(statement, sentences) ?? []));
}

/** A claim that was left unjudged has not been found out. */
export function flaggedByUs(claims: Pick<AuditedClaim, 'text' | 'verdict' | 'misattributed'>[]): Set<string> {
  const faulty = claims.filter(
    ({ verdict, misattributed }) => misattributed || verdict === 'partial' || verdict === 'unsupported',
  );
  return new Set(faulty.map(({ text }) => text));
}
