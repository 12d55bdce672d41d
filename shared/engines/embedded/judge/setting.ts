import { findEntities } from '../../../text/entities.ts';
import { findQuantities } from '../../../text/quantities/index.ts';
import { containment } from '../../../text/similarity.ts';
import { keywords } from '../../../text/words.ts';
import type { Claim } from '../../judge.ts';
import { ENDS_ITSELF, STAMP } from '../compare/notices.ts';
import { type PremiseSentence, settingOf } from './premise.ts';

const OF_THE_PAST =
  /\b(?:was|were|had|used to|earlier|previous(?:ly)?|former(?:ly)?|old(?:er)?|until|superseded|withdrawn)\b|曾|此前|原|旧/i;
/** The share of a claim's words that makes a sentence the counterpart of another. */
const COUNTERPART = 0.5;

/**
 * Leaves out what a source says under another heading, if it says much the same under one that the claim names. Under
 * "Basic", a sentence on "the plan" is not borne out by one under "Premium".
 */
export function ofOwnSubject({ text, context = '' }: Claim, sentences: PremiseSentence[]): PremiseSentence[] {
  const words = new Set(keywords(text));
  const named = new Set(keywords([...context.split(' › ').filter(isHeading), ...findEntities(text)].join(' ')));
  const isNamed = ({ setting }: PremiseSentence): boolean => {
    const own = keywords(setting.at(-1) ?? '');
    return own.length > 0 && own.every((word) => named.has(word));
  };
  const parentOf = ({ setting }: PremiseSentence): string => setting.slice(0, -1).join();
  const counterparts = sentences.filter((one) => isNamed(one) && containment(words, one.words) >= COUNTERPART);
  const isOfSibling = (one: PremiseSentence): boolean =>
    one.setting.length > 0 &&
    !isNamed(one) &&
    !keywords(one.setting.at(-1)!).some((word) => words.has(word)) &&
    counterparts.some(
      (own) => parentOf(own) === parentOf(one) && !keywords(own.setting.at(-1)!).every((word) => one.words.has(word)),
    );
  return sentences.filter((one) => !isOfSibling(one));
}

/** The line of a passage's setting that says that its source is no longer in force, if there is one. */
export function bannerIn(passage: string): string | undefined {
  return settingOf(passage).find((line) => STAMP.test(line) || ENDS_ITSELF.test(line));
}

/** A claim that gives a date, or speaks of the past, may rest on a source that has since been withdrawn. */
export function isOfThePresent({ text, context = '' }: Claim): boolean {
  return !OF_THE_PAST.test(`${context} ${text}`) && !findQuantities(text).some(({ kind }) => kind === 'date');
}

function isHeading(line: string): boolean {
  return !/[.!?。]$/.test(line);
}
