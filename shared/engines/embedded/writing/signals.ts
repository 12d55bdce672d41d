import { mean, sum, top, unique } from '../../../text/collections.ts';
import { findEntities } from '../../../text/entities.ts';
import { figuresIn } from '../../../text/figures.ts';
import { isWhole, refersBack } from '../../../text/sentence-form.ts';
import { countWords, keywords, tokens } from '../../../text/words.ts';
import type { FactView } from '../../fact-view.ts';
import { findRepeats, type Repeats } from '../compare/repeats.ts';
import type { TextModels } from '../models/index.ts';
import { placeOf, wordsOf } from '../passages.ts';
import type { SearchQuery } from '../questions.ts';
import { tellingChances } from '../telling.ts';
import { nearness, type Nearness } from './bearing.ts';
import { matchAll } from './matches.ts';
import { sidesOf } from './queries.ts';

export interface Candidate {
  /** Facts that make one point. The first is the one to quote. */
  group: number[];
  /** What speaks for it as an answer to one query. */
  signals: Record<string, number>;
  match: Nearness;
  /** Which of the things that the task compares it is about. */
  side?: string;
}

export interface Search extends Repeats {
  /** For each query. */
  candidates: Candidate[][];
  /** From 0 to 1: how far the sources make the same points. */
  agreement: number;
  /** For each fact, the logarithm of its chance of telling the reader something. */
  telling: number[];
}

/** Shared between the queries, so that a task of many parts takes hardly longer than a task of one. */
const CANDIDATES = { inAll: 700, least: 20, most: 160 };
/** Set by hand, to choose the candidates among which the fitted weights then decide. */
const FOR_QUERY = { meaning: 0.6, keywords: 0.4, nearby: 0.3, document: 0.3 };
const FOR_TASK = { taskDocument: 0.3, taskKeywords: 0.2, taskPlace: 0.2, telling: 1, length: 1, named: 2 };
/** The reranker's lowest logit. */
const NO_BEARING = -11.5;
/** Alignments differ little, and this spreads them as widely as the other signals. */
const ALIGNMENT_SCALE = 7;
/** Repeats are sought for only this many facts, those that match best. */
const MOST_SEEDS = 4000;
/** With this share of its facts stated by three sources or more, a bundle counts as wholly repetitive. */
const REPETITIVE = 0.15;

/** The likeliest answers to each query, by meaning and by keywords, with their signals. */
export async function search(
  queries: SearchQuery[],
  task: string,
  facts: FactView[],
  models: TextModels,
): Promise<Search> {
  const [whole, ...parts] = await matchAll([task, ...queries.map(({ text }) => text)], facts, models);
  const telling = tellingChances(facts, await models.embed(facts.map(wordsOf)), models).map(Math.log);
  const said = ` ${tokens(task).join(' ')} `;
  const named = facts.map(({ row }) =>
    Number(row?.cells.some((cell) => /\p{L}{3}/u.test(cell) && said.includes(` ${tokens(cell).join(' ')} `)) ?? 0),
  );

  const seeds = top([...facts.keys()], MOST_SEEDS, (at) => Math.exp(Math.max(...parts.map(({ both }) => both[at]!))));
  const repeats = await findRepeats(facts, models, seeds);
  const sourceCounts = repeats.groups.map((group) =>
    Math.max(unique(group.map((at) => facts[at]!.source.id)).length, ...group.map((at) => facts[at]!.sourceCount)),
  );
  const agreement = Math.min(1, sum(sourceCounts.filter((count) => count >= 3)) / facts.length / REPETITIVE);

  const [asked, sideOf] = [new Set(keywords(task)), sidesOf(task, facts)];
  const candidates: Candidate[][] = [];
  for (const [number, part] of parts.entries()) {
    const rough = repeats.groups.map((group, at) => {
      const of = (values: number[]): number => mean(group.map((member) => values[member]!));
      const signals = {
        meaning: of(part.meaning),
        keywords: of(part.keywords),
        nearby: of(part.nearby),
        document: of(part.document),
        taskMeaning: of(whole!.meaning),
        taskKeywords: of(whole!.keywords),
        taskDocument: of(whole!.document),
        taskPlace: of(whole!.place),
        telling: telling[group[0]!]!,
        named: named[group[0]!]!,
        sources: Math.log(Math.min(8, sourceCounts[at]!)),
        length: Math.log(1 + Math.min(30, countWords(facts[group[0]!]!.text))),
      };
      return { group, signals };
    });
    const share = Math.max(CANDIDATES.least, Math.min(CANDIDATES.inAll / queries.length, rough.length / 2));
    // Where sources repeat each other, their agreement decides and the reranker adds little.
    const wanted = models.rerank ? share : Math.max(share, rough.length / 4);
    const count = Math.min(CANDIDATES.most / (1 + agreement), wanted);
    const [{ text }, likeliest] = [queries[number]!, top(rough, count, (one) => promiseOf(one.signals, agreement))];
    const passages = likeliest.map(({ group }) => passageOf(facts[group[0]!]!));
    const alignments = await models.align?.(text, passages);
    const list: Candidate[] = [];
    for (const [at, { group, signals }] of likeliest.entries()) {
      const fact = facts[group[0]!]!;
      const match = await nearness(text, passages[at]!, part.cosine[group[0]!]!, models);
      // With no reranker, meaning and keywords stand in for it.
      const answers = alignments ? 0.7 * signals.meaning + 0.5 * signals.keywords : (match.logit! - NO_BEARING) / 4;
      const read = {
        answers,
        reranked: alignments ? 0 : Math.log(0.05 + Math.max(0, answers)),
        aligned: alignments ? ALIGNMENT_SCALE * alignments[at]! : 0,
        direct: Number(!match.aside),
      };
      list.push({ group, signals: { ...signals, ...read, ...formOf(fact, asked) }, match, side: sideOf(fact) });
    }
    candidates.push(list);
  }
  return { ...repeats, candidates, agreement, telling };
}

function promiseOf(signals: Candidate['signals'], agreement: number): number {
  const weights = Object.entries({ ...FOR_QUERY, ...FOR_TASK, sources: 2 * agreement });
  return Math.exp(sum(weights.map(([name, weight]) => weight * signals[name]!)));
}

function passageOf(fact: FactView): string {
  const place = fact.row ? placeOf(fact).slice(-300) : (fact.setting.at(-1)?.text.slice(-120) ?? fact.source.title);
  return `${place}: ${wordsOf(fact)}`;
}

function formOf({ text, row, source, setting }: FactView, asked: Set<string>): Candidate['signals'] {
  const numbers = figuresIn(text).filter(({ kind, incidental }) => kind === 'number' && !incidental);
  const known = new Set(keywords(source.title));
  const news = (words: string): number =>
    unique(keywords(words)).filter((word) => !asked.has(word) && !known.has(word)).length;
  return {
    adds: Math.log(1 + Math.min(12, news(text))),
    names: Number(news(findEntities(text.replace(/^[^:]{0,30}: /, '')).join(' ')) > 0),
    number: Number(numbers.length > 0),
    unit: Number(numbers.some(({ unit }) => unit)),
    whole: Number(!!row || setting.at(-1)?.role === 'lead' || isWhole(text)),
    standsAlone: Number(!refersBack(text)),
  };
}
