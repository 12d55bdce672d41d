import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { listSources } from '../../shared/api/sources.ts';
import { blindToAmounts, type ChooseModels } from '../../shared/engines/embedded/models/index.ts';
import { documentsOf } from '../../shared/engines/embedded/passages.ts';
import { embeddedRanker } from '../../shared/engines/embedded/writing/index.ts';
import type { SearchQuery } from '../../shared/engines/embedded/questions.ts';
import { queriesOf } from '../../shared/engines/embedded/writing/queries.ts';
import { search, type Search } from '../../shared/engines/embedded/writing/signals.ts';
import { evidenceOf, type FactView } from '../../shared/engines/fact-view.ts';
import type { Model } from '../../shared/engines/openai/model.ts';
import { extractMentions, planExtraction } from '../../shared/facts/extraction.ts';
import { factViewer } from '../../shared/facts/view.ts';
import { best, sum } from '../../shared/text/collections.ts';
import { containment } from '../../shared/text/similarity.ts';
import { keywords } from '../../shared/text/words.ts';
import { gradePassages, type PassageGrade, passageLine } from './grades.ts';
import { MORE_TASKS } from './tasks.ts';

/** The models for the bundle of that name. */
export type ModelsFor = (bundle: string) => ChooseModels;

/** A task over a bundle, searched, with the facts that a good brief quotes. */
export interface RankingCase {
  name: string;
  task: string;
  facts: FactView[];
  queries: SearchQuery[];
  found: Search;
  wanted: Wanted[];
  /** A model's grade for each candidate of each question. */
  graded: { query: number; fact: number; grade: PassageGrade }[];
}

/** One thing to say, and the facts that say it. */
export interface Wanted {
  facts: Set<number>;
  /** The query that should bring it, if that is known. */
  query?: number;
  weight: number;
}

const GAINS: Partial<Record<PassageGrade, number>> = { key: 3, useful: 1 };
/** Only a few tasks have key facts, and those were chosen with the whole bundle in view. */
const KEY_FACTS_WEIGHT = 3;
/** A large table is queried, and its rows are not ranked. */
const LEFT_OUT = ['college-majors-data'];

const keyFactsSchema = z.object({ facts: z.array(z.object({ match: z.array(z.string()) })) });
const queriesSchema = z.array(z.object({ task: z.string(), insights: z.array(z.object({ text: z.string() })) }));

/** Each bundle of `briefs/` and `cases/` with its own task and any further ones, graded by the model. */
export async function gradedCases(data: string, model: Model, models: ModelsFor): Promise<RankingCase[]> {
  const cases: Promise<RankingCase>[] = [];
  for (const group of ['briefs', 'cases']) {
    for (const name of (await readdir(join(data, group))).filter((one) => !LEFT_OUT.includes(one))) {
      const folder = join(data, group, name);
      const { task, searched } = await openBundle(folder, models(name));
      const own = await searched(task!);
      if (group === 'briefs') own.wanted = await keyFactsOf(folder, own.facts);
      cases.push(withGrades(own, model));
      for (const another of MORE_TASKS[name] ?? []) cases.push(withGrades(await searched(another), model));
    }
  }
  return Promise.all(cases);
}

/** Each question of each folder of `haystacks/`, with its insights. */
export async function haystackCases(data: string, models: ModelsFor): Promise<RankingCase[]> {
  const cases: RankingCase[] = [];
  for (const name of await readdir(join(data, 'haystacks'))) {
    const folder = join(data, 'haystacks', name);
    const { searched } = await openBundle(folder, models(name));
    for (const { task, insights } of queriesSchema.parse(await readJson(folder, 'queries.json'))) {
      const one = await searched(task);
      const words = one.facts.map(({ text }) => new Set(keywords(text)));
      // An insight is stated by the largest group whose wording holds most of its words.
      const wanted = insights.map(({ text }): Wanted => {
        const own = new Set(keywords(text));
        const stating = one.found.groups.filter(([first]) => containment(own, words[first!]!) > 0.4);
        const largest = best(stating, ([first, ...rest]) => containment(own, words[first!]!) * (1 + rest.length));
        return { facts: new Set(largest), weight: 1 / insights.length };
      });
      cases.push({ ...one, wanted });
    }
  }
  return cases;
}

export async function openBundle(
  folder: string,
  choose: ChooseModels,
): Promise<{ task?: string; searched: (task: string) => Promise<RankingCase> }> {
  console.error(`Searching ${basename(folder)}`);
  const { task, sources } = await listSources(join(folder, 'bundle'));
  const read = sources.filter(({ status }) => status === 'read');
  const ranker = embeddedRanker(choose, () => Promise.reject(new Error('Ranking needs no entailment model.')));
  const empty = { task: '', title: '', language: 'en', topics: [] };
  const { mentions } = await extractMentions(ranker, empty, planExtraction(read).flat());
  const view = factViewer(read);
  const facts = mentions.map((mention) => view({ ...mention, mentions: [mention] }));
  const searched = async (asked: string): Promise<RankingCase> => {
    const queries = queriesOf({ ...(await ranker.outline(asked)), task: asked }, facts);
    const found = await search(queries, asked, facts, blindToAmounts(choose(documentsOf(facts), asked), asked));
    return { name: basename(folder), task: asked, facts, queries, found, wanted: [], graded: [] };
  };
  return { task: task ?? undefined, searched };
}

async function keyFactsOf(folder: string, facts: FactView[]): Promise<Wanted[]> {
  const keyFacts = keyFactsSchema.parse(await readJson(folder, 'key-facts.json')).facts;
  return keyFacts.map(({ match }) => {
    const patterns = match.map((pattern) => new RegExp(pattern, 'i'));
    const states = (at: number): boolean => patterns.every((pattern) => pattern.test(evidenceOf(facts[at]!)));
    return { facts: new Set([...facts.keys()].filter(states)), weight: KEY_FACTS_WEIGHT / keyFacts.length };
  });
}

async function withGrades(one: RankingCase, model: Model): Promise<RankingCase> {
  const ofQuestions = one.queries.map(async ({ text, share }, query) => {
    const facts = share < 1 ? [] : one.found.candidates[query]!.map(({ group }) => group[0]!);
    const lines = facts.map((at) => passageLine(one.facts[at]!));
    const grades = await gradePassages(model, one.task, text, lines);
    return facts.map((fact, at) => ({ query, fact, grade: grades[at]! }));
  });
  const lists = (await Promise.all(ofQuestions)).filter(({ length }) => length > 0);
  const wanted = lists.flatMap((list) => {
    const total = lists.length * sum(list.map(({ grade }) => GAINS[grade] ?? 0));
    return list.flatMap(({ query, fact, grade }): Wanted | [] =>
      GAINS[grade] ? { facts: new Set([fact]), query, weight: GAINS[grade] / total } : [],
    );
  });
  return { ...one, wanted: [...one.wanted, ...wanted], graded: lists.flat() };
}

async function readJson(folder: string, file: string): Promise<unknown> {
  return JSON.parse(await readFile(join(folder, file), 'utf8'));
}
