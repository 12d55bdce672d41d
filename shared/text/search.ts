import { mean, unique } from './collections.ts';
import { keywords } from './words.ts';

const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
/** A query stops at this many postings, rarest terms first, so that its cost does not grow with the index. */
const POSTINGS_BUDGET = 20_000;

export interface Hit {
  index: number;
  score: number;
}

interface KeywordIndex {
  /** Best first; ties go to the earlier text. */
  search(query: string, limit: number, accept?: (index: number) => boolean): Hit[];
}

/** BM25 over `keywords`. */
export function keywordIndex(texts: string[]): KeywordIndex {
  const postings = new Map<string, { indexes: number[]; counts: number[] }>();
  const lengths = texts.map((text, index) => {
    const terms = keywords(text);
    for (const term of terms) {
      let posting = postings.get(term);
      if (!posting) postings.set(term, (posting = { indexes: [], counts: [] }));
      if (posting.indexes.at(-1) === index) posting.counts[posting.counts.length - 1]!++;
      else {
        posting.indexes.push(index);
        posting.counts.push(1);
      }
    }
    return terms.length;
  });
  const meanLength = mean(lengths);
  const damping = lengths.map((length) => SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * length) / meanLength));
  const scores = new Float64Array(texts.length);

  return {
    search(query, limit, accept) {
      const rarestFirst = unique(keywords(query))
        .flatMap((term) => postings.get(term) ?? [])
        .sort((a, b) => a.indexes.length - b.indexes.length);
      const matched: number[] = [];
      let visited = 0;
      for (const { indexes, counts } of rarestFirst) {
        visited += indexes.length;
        if (visited > POSTINGS_BUDGET && matched.length >= limit) break;
        const weight = rarity(indexes.length, texts.length) * (SATURATION + 1);
        indexes.forEach((index, at) => {
          if (scores[index] === 0) {
            if (accept && !accept(index)) return;
            matched.push(index);
          }
          scores[index]! += (weight * counts[at]!) / (counts[at]! + damping[index]!);
        });
      }
      const cutoff = Float64Array.from(matched, (index) => scores[index]!).sort()[matched.length - limit] ?? 0;
      const hits = matched
        .filter((index) => scores[index]! >= cutoff)
        .map((index) => ({ index, score: scores[index]! }));
      for (const index of matched) scores[index] = 0;
      return hits.sort((a, b) => b.score - a.score || a.index - b.index).slice(0, limit);
    },
  };
}

/** Inverse document frequency; always above zero. */
export function rarity(holders: number, total: number): number {
  return Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
}
