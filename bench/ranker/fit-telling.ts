import type { TextModels } from '../../shared/engines/embedded/models/index.ts';
import { tellingFeatures } from '../../shared/engines/embedded/telling.ts';
import type { FactView } from '../../shared/engines/fact-view.ts';
import { groupBy, mean } from '../../shared/text/collections.ts';
import { isEnglish } from '../../shared/text/language.ts';
import { fitLogistic } from '../judge/logistic.ts';
import type { RankingCase } from './cases.ts';
import type { WrittenLines } from './written-lines.ts';

const PENALTY = 200;
/** The graded lines come from a dozen bundles, and the written ones from many more kinds of document. */
const WRITTEN_WEIGHT = 2;

interface TellingLine extends Pick<FactView, 'text' | 'setting'> {
  tells: boolean;
  isEnglish: boolean;
  weight: number;
}

/** Weights that tell the lines which say something from the empty ones. The English model gets only English lines. */
export async function fitTelling(
  cases: RankingCase[],
  written: WrittenLines[],
  { embed, rerank }: TextModels,
): Promise<number[]> {
  const lines = [...gradedLines(cases), ...written.flatMap(invented)].filter((line) => line.isEnglish || !rerank);
  const vectors = await embed(lines.map(({ text }) => text));
  return fitLogistic(
    lines.map((line, at) => ({
      values: tellingFeatures(line, vectors[at]!),
      outcome: line.tells,
      weight: line.weight,
    })),
    PENALTY,
  );
}

/** A passage is graded under several questions, and most of its grades decide. */
function gradedLines(cases: RankingCase[]): TellingLine[] {
  const all = cases.flatMap(({ facts, graded }) => {
    const inEnglish = isEnglish(facts.map(({ text }) => text).join(' '));
    return graded.map(({ fact, grade }) => ({
      ...facts[fact]!,
      tells: grade !== 'empty',
      isEnglish: inEnglish,
      weight: 1,
    }));
  });
  const sentences = all.filter(({ row }) => !row);
  return Array.from(groupBy(sentences, ({ text }) => text).values(), (same) => ({
    ...same[0]!,
    tells: mean(same.map(({ tells }) => Number(tells))) > 0.5,
  }));
}

function invented({ language, empty, telling }: WrittenLines): TellingLine[] {
  return [...empty, ...telling].map((text, at) => ({
    text,
    setting: [],
    tells: at >= empty.length,
    isEnglish: language === 'English',
    weight: WRITTEN_WEIGHT,
  }));
}
