import { posix } from 'node:path';
import { groupBy, unique } from '../text/collections.ts';
import { tokens } from '../text/words.ts';
import type { Source } from './source.ts';
import { declaresSuperseded, replacementClauses } from './supersession-notices.ts';
import { canonicalUrl, isUrl } from './urls.ts';

const MAX_NAME_WORDS = 24;
const MAX_CLAUSES = 20;
/** A name that more sources than this go by names none of them. */
const MAX_NAMESAKES = 20;
const DOCUMENT_NUMBER =
  /^\W{0,4}(?:document|doc\.?|policy|reference|文号|编号) ?(?:no\.?|number|id|code)?[*:：| ]{1,6}(\S*\d\S*)/im;
const VERSION_WORD =
  /^(?:v?\d[\d.]*|version|edition|revision|rev|jan\w*|feb\w*|march|april|may|june|july|aug\w*|sep\w*|oct\w*|nov\w*|dec\w*|年|版)$/;
const ALL_EARLIER =
  /\b(?:previous|prior|earlier) (?:versions?|editions?|revisions?)\b|(?:以前|此前|之前|旧)的?(?:所有)?版本/i;

/** Marks each source that says it is no longer current, and each that another says it replaces. */
export function markSuperseded(sources: Source[]): Source[] {
  const readable = sources.filter(({ status }) => status === 'read');
  const superseded = new Set(readable.filter(declaresSuperseded));
  let directory: Directory | undefined;
  for (const source of readable) {
    for (const clause of replacementClauses(source.text).slice(0, MAX_CLAUSES)) {
      directory ??= directoryOf(readable);
      for (const replaced of [...named(clause, source, directory), ...earlierVersions(clause, source, directory)]) {
        if (replaced !== source && !isLater(replaced, source)) superseded.add(replaced);
      }
    }
  }
  return sources.map((source) => (superseded.has(source) ? { ...source, superseded: true } : source));
}

interface Directory {
  named(name: string): Source[];
  /** The sources whose titles differ from this one's only in version and date. */
  versionsOf(source: Source): Source[];
}

function directoryOf(sources: Source[]): Directory {
  const byName = groupBy(
    sources.flatMap((source) => namesOf(source).map((name) => ({ name, source }))),
    ({ name }) => name,
  );
  const familyOf = ({ title }: Source): string => keyOf(tokens(title).filter((word) => !VERSION_WORD.test(word)));
  const byFamily = groupBy(sources, familyOf);
  const few = <Item>(items: Item[] = []): Item[] => (items.length <= MAX_NAMESAKES ? items : []);
  return {
    named: (name) => few(byName.get(name)).map(({ source }) => source),
    versionsOf: (source) => few(byFamily.get(familyOf(source))),
  };
}

function namesOf({ title, location, text }: Source): string[] {
  const names = isUrl(location) ? [canonicalUrl(location)] : [posix.basename(location), posix.parse(location).name];
  const all = [title, ...names, DOCUMENT_NUMBER.exec(text.slice(0, 1000))?.[1] ?? ''].map(tokens);
  return unique(all.filter((words) => words.length > 1).map(keyOf));
}

/** "2023 Travel Policy" and "Travel policy (2023)" are one name. */
function keyOf(words: string[]): string {
  return words.toSorted().join(' ');
}

/** The sources that a clause names. The longest name wins, so "Travel Policy 2023" does not also mean "Travel Policy". */
function named(clause: string, speaker: Source, directory: Directory): Source[] {
  const words = tokens(clause);
  const found: Source[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(words.length, start + MAX_NAME_WORDS); end > start + 1; end--) {
      const matches = directory.named(keyOf(words.slice(start, end)));
      if (matches.length === 0) continue;
      // Where the speaker goes by the name too, only a date tells which is the old one.
      found.push(...matches.filter((match) => !matches.includes(speaker) || isLater(speaker, match)));
      start = end - 1;
      break;
    }
  }
  return found;
}

/** "Supersedes all previous versions", or "replaces version 2". */
function earlierVersions(clause: string, speaker: Source, directory: Directory): Source[] {
  const numbersIn = (text: string): string[] => text.match(/\d+(?:\.\d+)*/g) ?? [];
  const stated = new Set(numbersIn(clause));
  const isVersion = /\b(?:version|edition|revision|v\d)|版/i.test(clause);
  return directory.versionsOf(speaker).filter((other) => {
    const [own, others] = [numbersIn(speaker.title).join('.'), numbersIn(other.title)];
    const isLower = others.length > 0 && others.join('.').localeCompare(own, 'en', { numeric: true }) < 0;
    if (ALL_EARLIER.test(clause)) return isLater(speaker, other) || isLower;
    return (
      isVersion &&
      (others.length > 0 ? isLower && others.every((number) => stated.has(number)) : isLater(speaker, other))
    );
  });
}

function isLater(a: Source, b: Source): boolean {
  return (
    a.date !== undefined && b.date !== undefined && a.date.slice(0, b.date.length) > b.date.slice(0, a.date.length)
  );
}
