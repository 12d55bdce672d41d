import { stemmer } from 'stemmer';
import { isStopWord } from './stop-words.ts';

/** The scripts that are written without spaces, as the inside of a character class. */
export const CJK = String.raw`\u3005\u3040-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff`;

const CJK_CHARACTER = new RegExp(`[${CJK}]`);
const CJK_CHARACTERS = new RegExp(`[${CJK}]`, 'g');
const LETTER = `[^\\P{L}${CJK}]`;
const WORD = String.raw`\d{1,40}(?:[.,]\d{1,40}){1,8}|(?:${LETTER}|[\p{N}\p{M}]){1,100}`;
const TOKEN = new RegExp(`${WORD}|[${CJK}]`, 'gu');
const WORD_OR_RUN = new RegExp(`${WORD}|[${CJK}]{1,1000}`, 'gu');
const CJK_FUNCTION_WORDS = /是否|什么|哪些|如何|以及|我们|[的了是吗呢这那]|[\u3040-\u309f]/;
const WORDS_PER_CJK_CHARACTER = 0.6;
const MAX_CACHED_STEMS = 200_000;

const NEGATION = new RegExp(
  [
    String.raw`\b(?:not(?! only\b| just\b)|no(?!\. ?\d)|never|none|neither|nor|cannot|nobody|nothing|unable)\b|n['’]t\b`,
    String.raw`\b(?:nicht|kein(?:e[mnrs]?)?|niemals|pas|jamais|aucune?|nunca|ninguna?|não|niet|geen)\b`,
    String.raw`(?<!\p{L})(?:не|нет)(?!\p{L})`,
    '不(?![仅但断同少过久错])|没有?|未(?!来)|无法|并非|尚无|暂无|ない|ません',
  ].join('|'),
  'iu',
);

const stems = new Map<string, string>();

export function hasCjk(text: string): boolean {
  return CJK_CHARACTER.test(text);
}

/** Lower-cased words and numbers. Each Chinese or Japanese character is a token. */
export function tokens(text: string): string[] {
  return fold(text).match(TOKEN) ?? [];
}

/** The terms that carry meaning: stems, numbers, and pairs of Chinese or Japanese characters. */
export function keywords(text: string): string[] {
  const terms: string[] = [];
  for (const word of fold(text).match(WORD_OR_RUN) ?? []) {
    if (hasCjk(word)) terms.push(...word.split(CJK_FUNCTION_WORDS).flatMap(bigrams));
    else if (!isStopWord(word)) terms.push(stem(word));
  }
  return terms;
}

export function countWords(text: string): number {
  const characters = text.match(CJK_CHARACTERS)?.length ?? 0;
  const spaced = text.replace(CJK_CHARACTERS, ' ').split(/\s+/);
  const words = spaced.filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
  return words + Math.round(characters * WORDS_PER_CJK_CHARACTER);
}

export function isNegated(text: string): boolean {
  return NEGATION.test(text);
}

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

function bigrams(run: string): string[] {
  if (run.length === 1) return [run];
  return Array.from({ length: Math.max(0, run.length - 1) }, (_, index) => run.slice(index, index + 2));
}

function stem(word: string): string {
  let result = stems.get(word);
  if (result === undefined) {
    if (stems.size >= MAX_CACHED_STEMS) stems.clear();
    result = /\d/.test(word) ? word.replace(/,(?=\d{3}\b)/g, '') : stemmer(word);
    stems.set(word, result);
  }
  return result;
}
