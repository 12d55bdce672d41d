import { unique } from './collections.ts';
import { isStopWord } from './stop-words.ts';

const NAME_WORD = String.raw`\p{Lu}[\p{Lu}\p{Ll}\d]{0,40}(?:[-‑&.][\p{Lu}\p{Ll}\d]{1,20}){0,6}`;
const NAME = new RegExp(String.raw`(?<![\p{Lu}\p{Ll}\d])${NAME_WORD}(?: (?:of )?${NAME_WORD}){0,6}`, 'gu');
const QUOTED_CJK_NAME = /[《「“]([\p{sc=Han}\p{sc=Katakana}][^《》「」“”，。]{1,30})[》」”]/gu;
const CLAUSE_START = /(?:^|[.!?:;] |["“])$/;

/** Names, as capitals or Chinese title marks show them, once each. */
export function findEntities(text: string): string[] {
  const names = Array.from(text.matchAll(NAME), (match) => {
    const words = match[0].split(' ');
    const first = words.findIndex((word) => isAcronym(word) || !isStopWord(word.toLowerCase()));
    if (first < 0) return '';
    const opensClause = CLAUSE_START.test(text.slice(Math.max(0, match.index - 2), match.index));
    return opensClause && words.length === 1 && !isAcronym(match[0]) ? '' : words.slice(first).join(' ');
  });
  const quoted = Array.from(text.matchAll(QUOTED_CJK_NAME), ([, name]) => name!);
  return unique([...names, ...quoted].filter((name) => name.length > 1));
}

function isAcronym(word: string): boolean {
  return /.[\p{Lu}\d]/u.test(word);
}
