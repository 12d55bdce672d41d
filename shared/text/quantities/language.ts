import { detectLanguage } from '../language.ts';
import { remembered } from '../remembered.ts';
import { STOP_WORDS_BY_LANGUAGE } from '../stop-words.ts';

const SAMPLE_CHARACTERS = 400;
const NAME = /(?<=\s)\p{Lu}\p{L}*/gu;

function hasEnglish(text: string, word: RegExp): boolean {
  return text.match(word)?.some((found) => STOP_WORDS_BY_LANGUAGE.get('en')!.has(found.toLowerCase())) ?? false;
}

/** Undefined where nothing tells, as in most table rows. Names do not count, so "Los Angeles" is not Spanish. */
export const languageOf = remembered((text): string | undefined => {
  const sample = text.slice(0, SAMPLE_CHARACTERS).replace(NAME, '');
  const language = detectLanguage(sample);
  return language !== 'en' || hasEnglish(sample, /\p{L}{3,}/gu) ? language : undefined;
});

/** `Intl` has no number words and no hedges. Code knows those of English and Chinese, so other prose may hide either. */
export function isForeign(text: string): boolean {
  const language = languageOf(text);
  if (language) return language !== 'en' && language !== 'zh';
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  return (
    /[^\P{L}A-Za-zµ]|\d,\d\d?(?![\d,])/u.test(sample) ||
    (/[a-z] [A-Za-z]{2,} [a-z]{2}/.test(sample) && !hasEnglish(sample, /\p{L}{2,}/gu))
  );
}

export function areInOtherLanguages(a: string, b: string): boolean {
  const [ours, theirs] = [languageOf(a), languageOf(b)];
  return ours && theirs ? ours !== theirs : isForeign(a) !== isForeign(b);
}
