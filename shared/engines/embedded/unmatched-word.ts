import { best, unique } from '../../text/collections.ts';
import { cosine } from '../../text/similarity.ts';
import { keywords, tokens } from '../../text/words.ts';
import type { Embed } from './models/embedder.ts';

/** Cosines: of a word to the question that turns on it, to a word that means much the same, and to a passage on it. */
const LIKENESS = { question: 0.42, synonym: 0.56, passage: 0.3 };

/**
 * The word that a question turns on, if no text has it and the nearest passages have nothing like it. A passage on the
 * right subject scores well with the models whether or not it tells what is asked, such as that subject's cost.
 */
export async function unmatchedWord(
  question: string,
  texts: string[],
  nearest: string[],
  embed: Embed,
): Promise<string | undefined> {
  const known = new Set(texts.flatMap(keywords));
  // The texts may write in full what a word in capitals stands for.
  const absent = unique(question.match(/\p{L}{3,}/gu) ?? []).filter(
    (word) => /\p{Ll}/u.test(word) && keywords(word).some((stem) => !known.has(stem)),
  );
  const [asked, ...vectors] = await embed([question, ...absent]);
  const weightOf = (at: number): number => cosine(asked!, vectors[at]!);
  const weighty = [...absent.keys()].filter((at) => weightOf(at) > LIKENESS.question);
  if (weighty.length === 0) return undefined;
  const words = await embed(unique(nearest.flatMap(tokens)).filter((word) => keywords(word).length > 0));
  const passages = await embed(nearest);
  const isFar = (at: number, others: Float32Array[], limit: number): boolean =>
    others.every((other) => cosine(vectors[at]!, other) < limit);
  const unmatched = weighty.filter((at) => isFar(at, words, LIKENESS.synonym) && isFar(at, passages, LIKENESS.passage));
  return absent[best(unmatched, weightOf) ?? -1];
}
