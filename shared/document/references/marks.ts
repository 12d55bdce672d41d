import { isUrl } from '../../sources/urls.ts';
import { LINK } from '../../text/inline-markup.ts';
import { plainText } from '../../text/plain-text.ts';
import type { Span } from '../../text/unit.ts';
import { BARE_URL, cleanUrl, DOCUMENT_EXTENSION, FILE_EXTENSION, linkTarget } from './addresses.ts';
import { mask } from './mask.ts';

/** A citation in the text. It names entries of a list by `labels`, or its source itself by `target`. */
export interface CitationMark extends Span {
  labels: string[];
  target?: { url: string | null; title: string };
  /** The words inside it, which may be part of the sentence. */
  words?: Span;
  /** Those words, where they only name the authors of the work. */
  authors?: string;
}

/** `listed` says whether a reference list has a label. */
type ReadMark = (
  match: RegExpExecArray,
  listed: (label: string) => boolean,
) => Omit<CitationMark, keyof Span> | undefined;

export const SOURCE_LABEL =
  '(?:(?:source )?(?:urls?|links?)|sources?|see(?: also)?|via|refs?|quellen?|fuentes?|(?:资料|数据)?来源|参见|出典|链接|网址)';
const MAX_RANGE = 40;
const NUMBER = String.raw`(?:(?:sources?|refs?|cite|citation|web|page|doc|id_?|s)[:. ]{0,2})?\^?\d{1,4}\^?`;
const NUMBERS = String.raw`${NUMBER}(?: ?(?:\\?[-–—~]|[,;，、]|, and|and) ?${NUMBER}){0,40}`;
const PAGES = String.raw`(?:[,:;] ?(?:pp?\.|pages?|slides?|sheet|sec\.|§|第)[^[\]()]{1,30})?`;
const ONLY_NUMBERS = new RegExp(String.raw`^[\\[(^ ]*${NUMBERS}[\\\]) ]*$`, 'i');
const FILE = new RegExp(String.raw`\.(?:${FILE_EXTENSION})(?:#.*)?$`, 'i');
const DOCUMENT = new RegExp(String.raw`\.(?:${DOCUMENT_EXTENSION})$`, 'i');
const NAMELESS_LINK = /^\W*(?:sources?|link|ref|来源|链接|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,6})?\W*$/iu;

/** In order of precedence: what one pattern takes, the later ones do not see. */
const PATTERNS: [RegExp, ReadMark][] = [
  [/<((?:\w{1,20}:)?(?:cite|citation|ref|render))\b([^<>]{0,500})>((?:[^<]|<(?!\/?\1\b)){0,5000})<\/\1>/dgi, readTag],
  [
    /\ue200(?:file)?cite\ue202([^\ue200\ue201]{1,1000})\ue201|(?:file)?cite((?:turn\d{1,4}[a-z]{3,9}\d{1,4}){1,30})/g,
    readToken,
  ],
  [/:?contentReference\[(oaicite:\d{1,4})\]\{index=\d{1,4}\}/g, (match) => ({ labels: [match[1]!] })],
  [/\\?\[cite\\?_start\\?\]/g, () => ({ labels: [] })],
  [
    /【([\d:]{1,12})†([^【】]{0,200})】/g,
    ([, label, note]) => (FILE.test(note!) ? fileMark(note!) : { labels: [label!] }),
  ],
  [
    new RegExp(LINK, 'dg'),
    (match, listed) => readLink(match, linkTarget(match[0], match[1]!), match.indices![1]!, listed),
  ],
  [
    /<a\s[^<>]{0,200}?href="([^"<>]{1,4000})"[^<>]{0,200}>((?:[^<]|<\/?sup>){0,1000})<\/a>/dgi,
    (match, listed) => readLink(match, match[1]!, match.indices![2]!, listed),
  ],
  [/\[([^[\]\d^][^[\]]{0,300})\]\[([^[\]]{1,60})\]/dg, readReferenceLink],
  [new RegExp(String.raw`(?<![\d^]|\b[kcm]?m|\b\p{L})<sup>([\\[ ]*${NUMBERS}[\\\] ]*)</sup>`, 'giu'), readNumbers],
  [
    new RegExp(String.raw`(?<![∈=×] ?|interval |range )(?:\\?\[|[【［]) ?(${NUMBERS})${PAGES} ?(?:\\?\]|[】］])`, 'gi'),
    readNumbers,
  ],
  [/\((sources? \d{1,4}(?:, ?\d{1,4}){0,20})\)/gi, readNumbers],
  [/\\?\[\^([\w.-]{1,40})\^?\\?\]/g, (match) => ({ labels: [match[1]!.toLowerCase()] })],
  [
    new RegExp(
      String.raw`(?<=[(（[【;；] ?)(${SOURCE_LABEL}[:：] ?)?([^\n()（）[\]【】;；:：|\ufffc]{1,200}\.(?:${FILE_EXTENSION}))${PAGES}(?=\\?[)）\]】;；])`,
      'gi',
    ),
    readFile,
  ],
  [
    new RegExp(String.raw`(?<=[(（[<;] ?|${SOURCE_LABEL}[*_]{0,2}[:：][*_]{0,2} ?|[.。] )${BARE_URL.source}`, 'gi'),
    readAddress,
  ],
];

/** The marks of a report whose code and reference lists are masked, in order. */
export function findMarks(prose: string, listed: (label: string) => boolean): CitationMark[] {
  let rest = prose;
  const marks = PATTERNS.flatMap(([pattern, read]) => {
    const found = Array.from(rest.matchAll(pattern)).flatMap((match): CitationMark[] => {
      const mark = read(match, listed);
      return mark ? [{ start: match.index, end: match.index + match[0].length, ...mark }] : [];
    });
    rest = mask(rest, found);
    return found;
  });
  // A tag may have a mark inside it. The outer one stays.
  let end = 0;
  return marks.sort((a, b) => a.start - b.start).filter((mark) => mark.start >= end && (end = mark.end));
}

/** "1, 3-5" as 1, 3, 4 and 5. */
export function numbersIn(text: string): string[] {
  return Array.from(text.matchAll(/(\d+)(?: ?\\?[-–—~] ?(\d+))?/g)).flatMap(([, first, last = first]) => {
    const [from, to] = [Number(first), Number(last)];
    if (to < from || to - from > MAX_RANGE) return [String(from), String(to)];
    return Array.from({ length: to - from + 1 }, (_, index) => String(from + index));
  });
}

/** A year, or an interval that starts at 0, is a citation only if the list has such an entry. */
function readNumbersOf(text: string, listed: (label: string) => boolean): ReturnType<ReadMark> {
  const labels = numbersIn(text);
  return labels.every((label) => listed(label) || (label !== '0' && Number(label) < 1000)) ? { labels } : undefined;
}

function readNumbers(match: RegExpExecArray, listed: (label: string) => boolean): ReturnType<ReadMark> {
  return readNumbersOf(match[1]!, listed);
}

/** A tag with an `index` wraps the report's own words. Any other holds a number or a quote from the source. */
function readTag(match: RegExpExecArray): ReturnType<ReadMark> {
  const [, , attributes, inner] = match;
  const [start, end] = match.indices![3]!;
  const index = /\bindex="([^"]*)"/.exec(attributes!)?.[1];
  if (index) return { labels: index.split(',').map((part) => part.trim().split('-')[0]!), words: { start, end } };
  const ids = /\b(?:ids?|refs?|source)="([^"]*)"/.exec(attributes!)?.[1] ?? /citation_id">(\d+)/.exec(inner!)?.[1];
  if (ids === undefined && !ONLY_NUMBERS.test(inner!)) return undefined;
  return { labels: numbersIn(ids ?? inner!) };
}

function readToken(match: RegExpExecArray): ReturnType<ReadMark> {
  return { labels: (match[1] ?? match[2]!).match(/turn\d+[a-z]+\d+/g) ?? [] };
}

function readLink(
  { input }: RegExpExecArray,
  address: string,
  [start, end]: [number, number],
  listed: (label: string) => boolean,
): ReturnType<ReadMark> {
  const label = input.slice(start, end).replace(/<\/?sup>/g, '');
  const numbered = ONLY_NUMBERS.test(label) ? readNumbersOf(label, listed) : undefined;
  if (!isUrl(address) && !FILE.test(address)) return numbered;
  const title = plainText(label);
  const nameless =
    numbered || isUrl(title) || (title.length < 80 && NAMELESS_LINK.test(title) && !/^\P{ASCII}{3}/u.test(title));
  const target = isUrl(address) ? { url: cleanUrl(address), title } : { url: null, title: address.split('#')[0]! };
  return { labels: [], target, words: nameless ? undefined : { start, end } };
}

function readReferenceLink(match: RegExpExecArray, listed: (label: string) => boolean): ReturnType<ReadMark> {
  const label = match[2]!.toLowerCase();
  const [start, end] = match.indices![1]!;
  return listed(label) && !ONLY_NUMBERS.test(match[1]!) ? { labels: [label], words: { start, end } } : undefined;
}

/** "(see README.md)" is prose. A name is a citation if it is a document's, stands in square brackets or is labelled. */
function readFile({ 1: label, 2: name, index, input }: RegExpExecArray): ReturnType<ReadMark> {
  const bracketed = /[[【]/.test(input[index - 1]!);
  return !name!.startsWith('//') && (label || bracketed || DOCUMENT.test(name!)) ? fileMark(name!) : undefined;
}

function fileMark(name: string): ReturnType<ReadMark> {
  return { labels: [], target: { url: null, title: plainText(name) } };
}

function readAddress({ 0: raw, index }: RegExpExecArray): CitationMark {
  const url = cleanUrl(raw);
  const trailing = /[).,;:!?]{0,9}$/.exec(raw)![0].length - /\){0,9}$/.exec(url)![0].length;
  return { start: index, end: index + raw.length - trailing, labels: [], target: { url, title: '' } };
}
