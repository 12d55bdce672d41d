import { findEntities } from '../../../text/entities.ts';
import { withoutFigures } from '../../../text/figures.ts';
import {
  checkQuantities,
  directionOf,
  findQuantities,
  type Quantity,
  type QuantityCheck,
  type Working,
  workOut,
} from '../../../text/quantities/index.ts';
import { containment } from '../../../text/similarity.ts';
import { keywords } from '../../../text/words.ts';
import { isFraming } from './framing-words.ts';
import { asCeiling } from './limits.ts';
import type { PremiseSentence } from './premise.ts';
import { bestPlaced, mayReplace } from './rivals.ts';

/** A figure of a claim that the evidence does not give. */
export interface LackedFigure {
  quantity: Quantity;
  /** The evidence has other figures of its kind, or its digits in another sense. */
  isAtOdds: boolean;
  /** The evidence's value of the same thing, and the passage that has it. */
  rival?: { text: string; passage: number };
}

const CLAUSE_END = /[,;] |[，；。]/;
/** Arithmetic takes its operands from only so many of the most telling sentences. */
const OPERAND_SENTENCES = 3;
const LEAST_CLAUSE_WORDS = 3;
/** The share of the words round a figure that a sentence must have, for its own figure to be of the same thing. */
const SAME_THING = 0.6;

function isLacked({ status, isSuspect }: QuantityCheck): boolean {
  return status === 'different' || status === 'absent' || isSuspect === true;
}

export function lackedFigures(claim: string, checks: QuantityCheck[], premise: PremiseSentence[]): LackedFigure[] {
  const used = new Set(checks.flatMap((check) => (isLacked(check) ? [] : (check.given?.key ?? []))));
  const given = premise.flatMap(({ text }) => findQuantities(text));
  return checks.filter(isLacked).flatMap(({ quantity, status }): LackedFigure | [] => {
    const onIt = sentencesOn(quantity, claim, premise);
    const [first] = onIt.flatMap(({ text, passage }) => {
      // The date in a passage's setting is that of its page, or of a preprint, and not of what the sentence tells.
      const own = quantity.kind === 'date' ? text.split(' › ').at(-1)! : text;
      const check = checkQuantities(claim, [own]).find((other) => isSame(other.quantity, quantity));
      if (!check?.given || !isLacked(check) || used.has(check.given.key)) return [];
      return mayReplace(claim, quantity, own, check.given) ? { text: check.given.text, passage } : [];
    });
    // A sentence may give several figures of the kind, and the check names the first.
    const isInDigits = first && quantity.kind === 'number' && /\d/.test(first.text);
    const placed = isInDigits ? bestPlaced(claim, quantity, onIt, used) : undefined;
    const rival = placed ? { text: placed.rival, passage: placed.passage } : first;
    // "Over 800" may follow from a figure that code did not pair with it, and a news page leaves out the year.
    const isForTheModel = status === 'absent' && (mayBeMet(claim, quantity, given) || hasDayAndMonth(quantity, given));
    return isForTheModel && !rival ? [] : { quantity, isAtOdds: status !== 'absent', rival };
  });
}

/** The arithmetic behind the figures that the evidence does not state. */
export function workingsFor(claim: string, checks: QuantityCheck[], premise: PremiseSentence[]): Working[] {
  const operands = premise.slice(0, OPERAND_SENTENCES).map(({ text }) => text);
  const open = checks.filter((check) => check.quantity.kind === 'number' && (isLacked(check) || !check.given));
  return open.flatMap((check) => {
    const working = workOut(check.quantity, claim, operands);
    // A source that gives the percentage itself is not overruled by one that happens to work out.
    return working && !(working.isRatio && lackedFigures(claim, [check], premise)[0]?.rival) ? working : [];
  });
}

/** A figure that the evidence gives only of named things that the claim does not mention, though it knows the claim's. */
export function borrowedFigure(claim: string, checks: QuantityCheck[], all: PremiseSentence[]): Quantity | undefined {
  const [own, names] = [new Set(keywords(claim)), namesIn(claim)];
  if (!names.some((name) => all.some(({ words }) => words.has(name)))) return undefined;
  return checks.find(({ quantity, status, given }) => {
    if (status !== 'stated' && status !== 'implied') return false;
    const holders = all.filter(({ text }) => text.includes(given!.text));
    const isOfOthers = (holder: PremiseSentence): boolean => {
      const theirs = namesIn(holder.text);
      const soFar = all.slice(0, all.indexOf(holder) + 1).filter(({ passage }) => passage === holder.passage);
      const around = new Set([...keywords(holder.setting.join(' ')), ...soFar.flatMap(({ words }) => [...words])]);
      const isNamed = names.some((name) => around.has(name));
      return !isNamed && theirs.length > 0 && !theirs.some((name) => own.has(name));
    };
    return quantity.kind === 'number' && !quantity.incidental && holders.length > 0 && holders.every(isOfOthers);
  })?.quantity;
}

function isSame(a: Quantity, b: Quantity): boolean {
  return a.start === b.start && a.key === b.key;
}

function namesIn(text: string): string[] {
  return keywords(findEntities(withoutFigures(text)).join(' '));
}

/** The sentences that speak of what a figure measures, and of the claim's own subject. */
function sentencesOn({ start, end }: Quantity, claim: string, premise: PremiseSentence[]): PremiseSentence[] {
  const wordsOf = (text: string): string[] => keywords(withoutFigures(text)).filter((word) => !isFraming(word));
  const clause = [claim.slice(0, start).split(CLAUSE_END).at(-1)!, claim.slice(end).split(CLAUSE_END)[0]!].join(' ');
  const near = new Set(wordsOf(wordsOf(clause).length >= LEAST_CLAUSE_WORDS ? clause : claim));
  const names = namesIn(claim);
  return premise.filter((sentence) => {
    const words = new Set([...sentence.words, ...keywords(sentence.setting.join(' '))]);
    const isOfAnother = names.length > 0 && !names.some((name) => words.has(name)) && namesIn(sentence.text).length > 0;
    return !isOfAnother && containment(near, words) >= SAME_THING;
  });
}

/** "Up to 500" says that 500 is reached, so no smaller figure meets it. */
function mayBeMet(claim: string, figure: Quantity, given: Quantity[]): boolean {
  const { bound, value } = figure;
  if (asCeiling(claim, figure)) return false;
  return given.some((one) => one.kind === 'number' && !one.incidental && directionOf(bound) * (one.value - value) > 0);
}

function hasDayAndMonth({ dates = [] }: Quantity, given: Quantity[]): boolean {
  const yearless = given.flatMap((quantity) => quantity.dates ?? []).filter(({ year }) => !year);
  return dates.some(({ day, month }) => day && yearless.some((one) => one.day === day && one.month === month));
}
