import { best, unique } from '../../../text/collections.ts';
import { findEntities } from '../../../text/entities.ts';
import {
  areInOtherLanguages,
  checkQuantities,
  type Quantity,
  type QuantityCheck,
  type Working,
} from '../../../text/quantities/index.ts';
import { containment } from '../../../text/similarity.ts';
import { countWords, isNegated, keywords, tokens } from '../../../text/words.ts';
import type { Claim } from '../../judge.ts';
import { type Odds, oddsOf, type Scorer } from './entailment.ts';
import { borrowedFigure, type LackedFigure, lackedFigures, workingsFor } from './figures.ts';
import { isFraming, withoutFrame } from './framing-words.ts';
import { type DroppedLimit, droppedLimit } from './limits.ts';
import { affirmed, flipsNegation } from './negation.ts';
import { respell, withMinusSigns } from './respell.ts';
import { choosePremise, leadingPremise, premiseText, type PremiseSentence, sentencesOf, TABLE_ROW } from './premise.ts';
import { ofOwnSubject } from './setting.ts';

/** What code sees of a claim, before the model reads it and before any of it is weighed. */
export interface Survey {
  /** The sentences that the model is to read, the most telling first. */
  premise: PremiseSentence[];
  /** Those sentences as one text, and the claim in each spelling that the model is to read. */
  read: string;
  wordings: string[];
  quantities: QuantityCheck[];
  lacked: LackedFigure[];
  /** A figure that the evidence gives of something else. */
  borrowed?: Quantity;
  dropped?: DroppedLimit;
  /** The arithmetic that gives the figures which the evidence does not state. */
  workings: Working[];
  /** The claim's words that carry its content, and those of them that the evidence lacks. */
  words: string[];
  missingWords: string[];
  missingNames: string[];
  /** The share of those words that the most telling sentence has, negations aside. */
  closeness: number;
  /** The share of the claim's runs of three words that the evidence has. */
  phrasing: number;
  /** Whether the claim denies what the most telling sentence asserts, or the reverse. */
  isNegationFlipped: boolean;
  /** Whether the claim is in another language than that sentence, so that their words tell nothing. */
  isTranslation: boolean;
}

export interface Observation extends Survey, Odds {
  /** The log odds of the claim without its "not", if the model much prefers it so. */
  reversal?: number;
  /** The model's inner states for the claim as it is written, if the model has read it. */
  states?: number[];
}

const LEAST_PREFERENCE = 1.5;

/** Names and figures alone make up as much of a claim in another language. */
const FEW_WORDS = 0.3;
const LONG = { words: 30, missingShare: 0.3 };
/** A row's "Column: ", which asserts nothing. */
const COLUMN = /(?<=^|; )(?:[^:;(]|\([^()]{0,200}\)){1,200}: /g;

/** Undefined if the evidence has no sentence. */
export function survey(claim: Claim): Survey | undefined {
  const [text, { evidence }] = [withoutFrame(claim.text), claim];
  const claimWords = new Set(keywords(text));
  const sentences = ofOwnSubject(claim, sentencesOf(evidence));
  const byWords = choosePremise(claimWords, sentences);
  if (byWords.length === 0) return undefined;
  const isUnworded = containment(claimWords, byWords[0]!.words) < FEW_WORDS;
  const premise = isUnworded && areInOtherLanguages(text, sentences[0]!.text) ? leadingPremise(sentences) : byWords;
  const closest = premise[0]!;
  const isTranslation = areInOtherLanguages(text, closest.text);

  const cells = TABLE_ROW.test(text) ? text.replace(COLUMN, (column) => ' '.repeat(column.length)) : text;
  const kept = new Set(sentences.map(({ passage }) => passage));
  const passages = evidence.filter((_, at) => kept.has(at));
  const check = (derivations?: string[]): QuantityCheck[] =>
    checkQuantities(text, passages, derivations).filter(({ quantity }) => cells[quantity.start] !== ' ');
  const stated = check();
  const workings = workingsFor(text, stated, premise);
  const derivations = workings.map(({ derivation }) => derivation);
  const quantities = workings.length > 0 ? check(derivations) : stated;

  const read = withMinusSigns([premiseText(premise, sentences), ...workings.map(({ sentence }) => sentence)].join(' '));
  // A figure that the check has found counts as given, however the evidence spells it.
  const found = quantities.filter(({ status, given, isSuspect }) => given && status !== 'different' && !isSuspect);
  const given = new Set([
    ...sentences.flatMap(({ words }) => [...words]),
    ...found.flatMap(({ quantity }) => keywords(quantity.text)),
    ...workings.flatMap(({ sentence }) => keywords(sentence)),
  ]);
  const words = [...claimWords].filter((word) => !isFraming(word));
  return {
    premise,
    read,
    // Both say the same, and the model misreads either now and then.
    wordings: unique([text, respell(text, quantities)]),
    quantities,
    lacked: lackedFigures(text, quantities, premise),
    borrowed: isTranslation ? undefined : borrowedFigure(cells, stated, sentences),
    dropped: isTranslation ? undefined : droppedLimit(text, stated, premise),
    workings,
    words,
    missingWords: words.filter((word) => !given.has(word)),
    missingNames: findEntities(cells).filter((name) => keywords(name).some((word) => !given.has(word))),
    closeness: containment(new Set(words.filter((word) => !isNegated(word))), closest.words),
    phrasing: containment(triples(text), triples(evidence.join(' '))),
    isNegationFlipped: flipsNegation(text, closest.text),
    isTranslation,
  };
}

export async function observe(seen: Survey, score: Scorer): Promise<Observation> {
  const readings = [];
  for (const wording of seen.wordings) readings.push(await score(seen.read, wording));
  const { entailment, contradiction } = best(readings.map(oddsOf), (reading) => reading.entailment)!;
  const opposite = affirmed(seen.wordings[0]!);
  const without = opposite ? oddsOf(await score(seen.read, opposite)).entailment : -Infinity;
  // The model cannot follow a percentage, and code has checked its size and direction.
  const isWorkedOut = seen.workings.length > 0 && seen.workings.every(({ isRatio }) => isRatio);
  const isExcused = (isWorkedOut || isLongRestatement(seen)) && contradiction < 0.5;
  return {
    ...seen,
    entailment: isExcused ? Math.max(entailment, 0) : entailment,
    contradiction,
    states: readings[0]!.states,
    reversal: without - entailment >= LEAST_PREFERENCE ? without : undefined,
  };
}

/** The model seldom finds so long a sentence entailed, whatever the evidence, so only its finding a conflict counts. */
function isLongRestatement({ wordings, words, missingWords, missingNames }: Survey): boolean {
  const isWorded = missingNames.length === 0 && missingWords.length <= LONG.missingShare * words.length;
  return isWorded && countWords(wordings[0]!) >= LONG.words;
}

function triples(text: string): Set<string> {
  const words = tokens(text);
  return new Set(words.slice(2).map((_, index) => words.slice(index, index + 3).join(' ')));
}
