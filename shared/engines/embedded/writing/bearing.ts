import { best, mean } from '../../../text/collections.ts';
import { advises, isConditional } from '../../../text/sentence-form.ts';
import { containment } from '../../../text/similarity.ts';
import { keywords } from '../../../text/words.ts';
import type { FactView } from '../../fact-view.ts';
import { nearestKinds } from '../models/examples.ts';
import type { TextModels } from '../models/index.ts';
import type { Candidate } from './signals.ts';

/** How near a passage is to a question, by measures that do not depend on the rest of the bundle. */
export interface Nearness {
  cosine: number;
  logit?: number;
  /** In it a source says that it leaves the matter out, or only what it is itself about. */
  aside?: 'disclaimer' | 'preface';
}

/** Levels of the reranker's logit, and of the cosine with and without a reranker beside it. */
const WEAK = { logit: -9, cosine: 0.26, cosineAlone: 0.3 };
const OFF_POINT = { logit: -10.5, cosine: 0.42 };
const CLOSE = { logit: -5, cosine: 0.5 };
const [ANSWER_COSINE, SURE_LOGIT] = [0.72, 2];
/** How far below a query's best a passage may fall and still be shown. Cosines alone tell less, and get more room. */
const REACH = { reranked: 3.5, alone: 5 };
/** In standard deviations. Without this a brief of a small bundle would quote all of it. */
const STANDS_OUT = 0.7;
/** Many candidates are only the likeliest part of a large bundle. If most are whole sentences, the rest are scraps. */
const [MANY, MOSTLY] = [60, 0.7];
/** Where there are more than a few to choose from, a passage must have this chance of telling the reader something. */
const [FEW, LEAST_TELLING] = [20, { answer: 0.25, other: 0.6 }];
const ASIDES = {
  disclaimer: 'This study does not cover|The report does not address|This review did not examine',
  finding: `The study did not find|The report does not recommend|This review does not support|The data do not show
    |In this case|In this study|In this work|In this way|In this period`,
  preface: `This document describes|This guide outlines|This report provides|This page summarizes|This folder contains
    |In this article|In this tutorial|In this blog|In this section|Discover how|Learn about|Explore the`,
};
const ASIDE_WORDS =
  /(?:\b\w+ ){1,3}not \w+(?=([^.]*))|(?<=^|: )(?:This (?:\w+ ){1,3}?[a-z]+s\b(?!.*\d)|(?:In this|Discover|Learn|Explore) \w+)/;
const ASIDE_LIKENESS = 0.65;
/** A question such as "What did they try?" takes its subject from the task, so a poor match to it alone proves little. */
const LEANS_ON_TASK = /\b(?:they|them|it|s?he|these|those|sie|ils|elles?)\b|上[面述]|这[些几]/i;

export async function nearness(
  question: string,
  passage: string,
  cosine: number,
  models: TextModels,
): Promise<Nearness> {
  const [opening, rest] = ASIDE_WORDS.exec(passage) ?? [];
  // What a source leaves out must be what is asked about.
  const asked = new Set(keywords(question));
  const isAsked = rest?.split(/,| or | and /).some((thing) => containment(new Set(keywords(thing)), asked) === 1);
  const [kind] = await nearestKinds(opening && isAsked !== false ? [opening] : [], ASIDES, models.embed);
  const aside = kind && kind.likeness > ASIDE_LIKENESS && kind.kind !== 'finding' ? kind.kind : undefined;
  return { cosine, logit: await models.rerank?.(question, passage), aside };
}

export function isWeak({ cosine, logit }: Nearness): boolean {
  if (logit === undefined) return cosine < WEAK.cosineAlone;
  return [WEAK, OFF_POINT].some((level) => cosine < level.cosine && logit < level.logit);
}

export function isAnswer({ cosine, logit, aside }: Nearness, least = 0): boolean {
  return !aside && cosine > WEAK.cosine && (logit === undefined ? cosine > ANSWER_COSINE : logit > least);
}

/** Whether none of the nearest passages can pass for an answer. */
export function lacksAnswer(question: string, nearest: Nearness[]): boolean {
  if (nearest.some(({ aside }) => aside === 'disclaimer')) return !nearest.some((one) => isAnswer(one, SURE_LOGIT));
  return !LEANS_ON_TASK.test(question) && nearest.every(isWeak);
}

/** How directly a passage speaks to the query, whatever its figures or its source. */
export function bearingOf({ signals }: Candidate): number {
  return signals.answers! + (signals.meaning! + signals.nearby! + signals.taskDocument!) / 3;
}

export function isTelling(logChance: number, answers = false): boolean {
  return Math.exp(logChance) >= LEAST_TELLING[answers ? 'answer' : 'other'];
}

/** The candidates worth showing. Figures and the like only choose among these. */
export function bearingOn(list: Candidate[], agreement: number): Candidate[] {
  const isProse = list.length > MANY && mean(list.map(({ signals }) => signals.whole!)) > MOSTLY;
  const isScrap = ({ signals: { telling, whole, unit }, match }: Candidate): boolean =>
    match.aside === 'preface' ||
    (list.length > FEW && !isTelling(telling!, isAnswer(match, whole ? 0 : SURE_LOGIT))) ||
    (isProse && !whole && !(unit && match.logit !== undefined));
  const kept = list.every(isScrap) ? list : list.filter((one) => !isScrap(one));
  const most = Math.max(...kept.map(bearingOf));
  return kept.filter((candidate) => {
    const { signals, match } = candidate;
    const isClose = !match.aside && (match.cosine > CLOSE.cosine || (match.logit ?? -Infinity) > CLOSE.logit);
    if (isClose || signals.named || agreement > 0.5 || bearingOf(candidate) === most) return true;
    const standsOut = Math.max(signals.meaning! + signals.keywords! / 2, signals.nearby!) > STANDS_OUT;
    const isNear = bearingOf(candidate) > most - REACH[match.logit === undefined ? 'alone' : 'reranked'];
    return isNear && (list.length > MANY || (standsOut && !isWeak(match)));
  });
}

/** The passage to open with, if one is plainly an answer. */
export function answerAmong(list: Candidate[], question: string, facts: FactView[]): Candidate | undefined {
  // Only advice answers a question that asks for it, and among many passages a cosine alone does not tell an answer.
  const fits = (at: number): boolean => !/^should /i.test(question) || advises(facts[at]!.text);
  const isSmall = facts.length <= MANY;
  const plain = list.filter(({ group, match }) => isAnswer(match) && fits(group[0]!) && (match.logit || isSmall));
  const worth = ({ signals, group }: Candidate): number =>
    signals.answers! + signals.telling! / 2 + signals.adds! / 3 - Number(isConditional(facts[group[0]!]!.text));
  return best(plain, worth);
}
