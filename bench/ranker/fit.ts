// Fits the embedded ranker, and writes the weights into the source. The model grades the passages.
// npx tsx bench/ranker/fit.ts DATA telling|briefs|haystacks [MODEL [BASE_URL]], for each of the three in that order.
import { writeFile } from 'node:fs/promises';
import { format, resolveConfig } from 'prettier';
import { z } from 'zod';
import { type ChooseModels, textModels } from '../../shared/engines/embedded/models/index.ts';
import { WEIGHTS } from '../../shared/engines/embedded/writing/weights.ts';
import { memoryTable } from '../../shared/stores/memory.ts';
import { gradedCases, haystackCases, type RankingCase } from './cases.ts';
import { fitWeights } from './descend.ts';
import { fitTelling } from './fit-telling.ts';
import { grader } from './grades.ts';
import { PRIORS } from './priors.ts';
import { writtenLines } from './written-lines.ts';

/** Never fitted on, so that their scores say how the weights do on other bundles. */
const HELD_OUT = ['de-care-leave', 'dependency-automerge-rfcs', 'social-network'];

async function writeModule(file: string, declaration: string, value: unknown): Promise<void> {
  const filepath = `${import.meta.dirname}/../../shared/engines/embedded/${file}`;
  const source = `// Written by bench/ranker/fit.ts.\n\n${declaration} = ${JSON.stringify(value)};`;
  await writeFile(filepath, await format(source, { ...(await resolveConfig(filepath)), filepath }));
}

const [data, part, name = '', baseUrl] = z
  .tuple([z.string(), z.enum(['telling', 'briefs', 'haystacks']), z.string().optional(), z.string().optional()])
  .parse(process.argv.slice(2));
const models = (): ChooseModels => textModels({ signal: new AbortController().signal }, memoryTable());
const all: RankingCase[] =
  part === 'haystacks' ? await haystackCases(data, models) : await gradedCases(data, grader(name, baseUrl), models);
const cases = all.filter((one) => !HELD_OUT.includes(one.name));

if (part === 'telling') {
  const written = await writtenLines(grader(name, baseUrl));
  await writeModule('fitted-telling.ts', 'export const TELLING_WEIGHTS', {
    english: await fitTelling(cases, written, models()([], 'This is in English.')),
    multilingual: await fitTelling(cases, written, models()([], '这是中文。')),
  });
} else {
  const [column, other] = part === 'briefs' ? [0, 1] : [1, 0];
  const weights = Object.entries(fitWeights(cases, PRIORS[part])).map(([signal, weight]) => [
    signal,
    [0, 0].with(column, weight).with(other, WEIGHTS[signal]?.[other] ?? 0),
  ]);
  await writeModule(
    'writing/weights.ts',
    `/** The weight of each signal where sources say different things, and where many make the same points. */
    export const WEIGHTS: Record<string, [varied: number, repetitive: number]>`,
    Object.fromEntries(weights),
  );
}
