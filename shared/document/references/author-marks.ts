import { groupBy } from '../../text/collections.ts';
import type { ListEntry } from './entries.ts';
import type { CitationMark } from './marks.ts';

const NAME = String.raw`\p{Lu}[\p{L}'’-]{1,40}`;
const YEAR = String.raw`(?:19|20)\d\d[a-z]?`;
const PAGES = String.raw`(?:[,:]? ?(?:pp?\.|pages?|ch(?:ap)?\.|sec\.) ?[\d–-]{1,12}|: ?[\d–-]{1,12})?`;
/** "(Holt et al., 2020)" and "(Holt2020 pages 3-4)" */
const IN_BRACKETS = new RegExp(
  String.raw`(?<=\(|; |\d, )(?<name>${NAME})(?:[^()\d;\n]{0,60},? )?(?<year>${YEAR})${PAGES}(?=[;)]|, \p{Lu})`,
  'gu',
);
/** "Holt (2020)" or "Holt [2020]", where the names stay in the sentence. */
const IN_SENTENCE = new RegExp(
  String.raw`(?<![\p{L}'’-])(?<name>${NAME})(?=(?<others>(?:, ${NAME}){0,4}(?:,? (?:and|&) ${NAME}| et al\.?| and colleagues)?(?:['’]s)? ?)(?<mark>[(（[](?<year>${YEAR})${PAGES}[)）\]]))`,
  'gu',
);
/** Pandoc's "[@holt2020, p. 4; @imre2021]" */
const KEYS = /\\?\[[^[\]@\n]{0,40}(?<![\p{L}\p{N}])-?@[^[\]\n]{1,300}\\?\](?!\()/gu;
const KEY = /(?<![\p{L}\p{N}])@([\p{L}\p{N}](?:[\p{L}\p{N}]|\\?[_:.-](?=[\p{L}\p{N}])){0,80})/gu;

/** Marks that name a work by its first author and year, or by a key. Only a key counts if the list lacks its work. */
export function findAuthorMarks(prose: string, entries: ListEntry[]): CitationMark[] {
  const find = workFinder(entries);
  const findByKey = (key: string): ListEntry | undefined => {
    const [, name, year] = /^(\p{L}+).*?((?:19|20)\d\d(?:[a-z](?![a-z]))?)/u.exec(key) ?? [];
    return entries.find(({ labels }) => labels.includes(key)) ?? find(name, year);
  };
  const keyed = Array.from(prose.matchAll(KEYS)).flatMap(({ 0: run, index }) => {
    const keys = Array.from(run.matchAll(KEY));
    return keys.map(({ 1: written, index: at }, place): CitationMark => {
      const key = keyOf(written!);
      const target = findByKey(key);
      // The marks share the brackets out between them, so that the whole run leaves the sentence.
      const span = { start: index + (place === 0 ? 0 : at), end: index + (keys[place + 1]?.index ?? run.length) };
      return target ? { ...span, labels: [], target } : { ...span, labels: [`@${key}`] };
    });
  });
  // "@holt2020 found" names the authors. A number, or a name that the list lacks, is a price or someone's handle.
  const named = Array.from(prose.matchAll(KEY)).flatMap(({ 0: authors, 1: written, index: start }) => {
    const target = /^\p{L}/u.test(written!) && findByKey(keyOf(written!));
    const words = { start, end: start + authors.length };
    return target ? { ...words, labels: [], target, words, authors } : [];
  });
  const bracketed = Array.from(prose.matchAll(IN_BRACKETS)).flatMap(({ 0: text, groups, index }) => {
    const target = find(groups!.name, groups!.year);
    return target ? { start: index, end: index + text.length, labels: [], target } : [];
  });
  const narrative = Array.from(prose.matchAll(IN_SENTENCE)).flatMap(({ groups, index: start }) => {
    const { name, others, mark, year } = groups!;
    const target = find(name!.replace(/['’]s$/, ''), year);
    const names = name! + others!;
    const words = { start, end: start + names.trimEnd().length };
    return target
      ? {
          start,
          end: start + names.length + mark!.length,
          labels: [],
          target,
          words,
          authors: names.trim().replace(/['’]s$/, ''),
        }
      : [];
  });
  let end = 0;
  return [...keyed, ...named, ...bracketed, ...narrative]
    .sort((a, b) => a.start - b.start)
    .filter((mark) => mark.start >= end && (end = mark.end));
}

function keyOf(written: string): string {
  return written.replaceAll('\\', '').toLowerCase();
}

/** Of one author's works in one year, "2020b" is the one that says so, or else the second. */
function workFinder(entries: ListEntry[]): (name?: string, year?: string) => ListEntry | undefined {
  const works = groupBy(entries, ({ title }) => {
    const author = /[\p{L}'’-]{2,}/u.exec(title)?.[0].toLowerCase();
    return `${author} ${/(?<!\d)(?:19|20)\d\d(?!\d)/.exec(title)?.[0]}`;
  });
  return (name = '', year = '') => {
    const found = works.get(`${name.toLowerCase()} ${year.slice(0, 4)}`) ?? [];
    const place = year.length > 4 ? year.charCodeAt(4) - 'a'.charCodeAt(0) : 0;
    return (place > 0 && found.find(({ title }) => title.includes(year))) || (found[place] ?? found[0]);
  };
}
