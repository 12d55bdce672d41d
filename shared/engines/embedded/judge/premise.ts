import { best, pack, sum } from '../../../text/collections.ts';
import { estimateTokens } from '../../../text/estimate-tokens.ts';
import { splitSentences } from '../../../text/sentences.ts';
import { keywords } from '../../../text/words.ts';

export interface PremiseSentence {
  text: string;
  /** The index of the passage that it is in. */
  passage: number;
  /** That passage's source, headings and lead-ins. Its first sentence opens with them. */
  setting: string[];
  words: Set<string>;
  tokens: number;
}

export const TABLE_ROW = /: [^;]{0,80}; [^;:]{1,80}: /;

/** The model's time grows with the premise, and its accuracy falls as unrelated sentences join it. */
const PREMISE_TOKENS = 170;
const MIN_SENTENCE_TOKENS = 4;
/** What a word is still worth once a chosen sentence has it. */
const REPEAT_WORTH = 0.25;
const NEIGHBOUR_WORTH = 0.6;

export function settingOf(passage: string): string[] {
  return passage.split(' › ').slice(0, -1);
}

export function sentencesOf(evidence: string[]): PremiseSentence[] {
  const sentences = evidence.flatMap((passageText, passage) => {
    const setting = settingOf(passageText);
    return splitSentences(passageText).map(({ start, end }) => {
      const text = passageText.slice(start, end);
      return { text, passage, setting, words: new Set(keywords(text)), tokens: estimateTokens(text) };
    });
  });
  const seen = new Set<string>();
  return sentences.filter(({ text }) => !seen.has(text) && seen.add(text));
}

/** The sentences that the model should read, the most telling first. They end once they hold all of the claim's words. */
export function choosePremise(claimWords: Set<string>, sentences: PremiseSentence[]): PremiseSentence[] {
  // A word that few sentences have says more about where the claim comes from.
  const worth = new Map(
    [...claimWords].map((word) => [word, 1 / Math.sqrt(sentences.filter(({ words }) => words.has(word)).length || 1)]),
  );
  const chosen = new Set<number>();
  const isBeside = (index: number, other: number): boolean =>
    chosen.has(other) && sentences[other]!.passage === sentences[index]!.passage;
  const gain = (index: number): number =>
    sum([...worth].map(([word, value]) => (sentences[index]!.words.has(word) ? value : 0))) +
    (isBeside(index, index - 1) || isBeside(index, index + 1) ? NEIGHBOUR_WORTH : 0);

  const lacking = new Set(claimWords);
  let room = PREMISE_TOKENS;
  do {
    const isFirst = chosen.size === 0;
    const fitting = [...sentences.keys()].filter(
      (index) => !chosen.has(index) && (isFirst || sentences[index]!.tokens <= room),
    );
    const next = best(fitting, gain, isFirst ? 0 : REPEAT_WORTH);
    if (next === undefined) break;
    chosen.add(next);
    room -= Math.max(MIN_SENTENCE_TOKENS, sentences[next]!.tokens);
    for (const [word, value] of worth) {
      if (!sentences[next]!.words.has(word)) continue;
      worth.set(word, value * REPEAT_WORTH);
      lacking.delete(word);
    }
  } while (lacking.size > 0);
  return [...chosen].map((index) => sentences[index]!);
}

/** Across languages shared words tell little, so the model reads on from the top of the evidence, which is the likeliest. */
export function leadingPremise(sentences: PremiseSentence[]): PremiseSentence[] {
  return pack(sentences, PREMISE_TOKENS, ({ tokens }) => tokens)[0] ?? [];
}

/** The chosen sentences as one text, in the order of the evidence. */
export function premiseText(chosen: PremiseSentence[], sentences: PremiseSentence[]): string {
  return sentences
    .filter((sentence) => chosen.includes(sentence))
    .map(({ text }) => text)
    .join(' ');
}
