import { top } from '../../../text/collections.ts';
import { splitSentences } from '../../../text/sentences.ts';
import { cosine } from '../../../text/similarity.ts';
import type { Coverage } from '../../ranker.ts';
import type { TextModels } from '../models/index.ts';
import { unmatchedWord } from '../unmatched-word.ts';
import { isAnswer, lacksAnswer, type Nearness, nearness } from './bearing.ts';
import { spelledOut } from './queries.ts';

/** The nearest few nearly always settle it. The rest are read before a question is called weak. */
const READ = { first: 10, most: 200 };

/** A ranker cannot know that the sources are silent, so the most that it says is that the best match is weak. */
export async function findGaps(questions: string[], statements: string[], models: TextModels): Promise<Coverage[]> {
  // As in ranking, each sentence is embedded alone, and reranked after the last step of its origin.
  const sentences = statements.flatMap((line) => {
    const [, words = line, place = ''] = /^(.*) — (?:[^—]* › )?([^—]*)$/.exec(line) ?? [];
    return splitSentences(words).map(({ start, end }) => ({ place, text: words.slice(start, end) }));
  });
  const said = await models.embed(sentences.map(({ text }) => text));
  const coverages: Coverage[] = [];
  for (const question of questions.map((one) => spelledOut(one, statements))) {
    const [asked] = await models.embed([question]);
    const cosines = said.map((vector) => cosine(asked!, vector));
    const read = (at: number): Promise<Nearness> =>
      nearness(question, `${sentences[at]!.place}: ${sentences[at]!.text}`, cosines[at]!, models);
    const nearest = top([...sentences.keys()], READ.most, (at) => 1 + cosines[at]!);
    const first = await Promise.all(nearest.slice(0, READ.first).map(read));
    const texts = nearest.slice(0, READ.first).map((at) => sentences[at]!.text);
    const isWeak = lacksAnswer(question, first) && lacksAnswer(question, await Promise.all(nearest.map(read)));
    // Words are compared in English only, since elsewhere a task and its sources may differ in language.
    const isInDoubt = !isWeak && models.rerank && !first.some((one) => isAnswer(one));
    const unmatched = isInDoubt ? await unmatchedWord(question, statements, texts, models.embed) : undefined;
    coverages.push({ coverage: isWeak ? 'weak' : unmatched ? 'partly' : 'answered', unmatched });
  }
  return coverages;
}
