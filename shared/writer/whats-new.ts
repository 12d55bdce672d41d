import { mapSentences, newSentence } from '../document/blocks.ts';
import { phrasesFor } from '../document/phrases.ts';
import { type Block, NEWS_ID, type Section, type Sentence, sentencesOf, SUMMARY_ID, textOf } from '../document/tree.ts';
import type { Engine } from '../engines/engine.ts';
import type { Report } from '../facts/report.ts';
import { sum } from '../text/collections.ts';
import { withoutMarkers } from '../text/markers.ts';
import type { Developments } from './developments.ts';
import type { EditionInputs } from './edition-inputs.ts';
import { wordsIn } from './length.ts';
import { type NewsItems, quotedNews } from './quoted-news.ts';

const MOST_WORDS = 150;

/** The editor's news. Its `lines` are those that passed the checks. */
export interface Bulletin extends NewsItems {
  /** Absent if there is no editor, or it gave no answer. */
  holds?: boolean;
}

export function bulletinOf(
  checked: { blocks: Block[]; counts: { checked: number } } | undefined,
  holds: boolean | undefined,
): Bulletin {
  const lines = sentencesOf(checked ?? { blocks: [] }).filter(({ verdict }) => verdict === 'supported');
  return { holds, lines, count: checked?.counts.checked ?? 0 };
}

/** The report without the "What's new" that Factline wrote, which speaks of one edition only. */
export function withoutNews(report: Report): Report {
  const sections = report.sections.flatMap((section) => {
    if (section.id !== NEWS_ID) return section;
    const blocks = mapSentences(section.blocks, (sentence) => (sentence.author === 'person' ? sentence : []));
    return blocks.length > 0 || section.typedTitle ? { ...section, blocks } : [];
  });
  return { ...report, sections };
}

/** Puts the section after the summary, unless a person has given it a place. */
export function withNews(sections: Section[], news: Section): Section[] {
  const own = sections.findIndex(({ id }) => id === NEWS_ID);
  if (own >= 0) return sections.with(own, news);
  const summary = sections.findIndex(({ id }) => id === SUMMARY_ID);
  // Text that a person put above the first heading stays there.
  const first = sections.findIndex(({ title, typedTitle }) => title || typedTitle);
  return sections.toSpliced(summary >= 0 ? summary + 1 : Math.max(0, first), 0, news);
}

/** Whether the conclusion held, then the news: in the editor's words or, failing those, in the sources'. */
export async function whatsNew(
  sections: Section[],
  edition: EditionInputs,
  developments: Developments,
  bulletin: Bulletin,
  engine: Engine,
): Promise<Section> {
  const { frame, previous } = edition;
  const phrases = phrasesFor(frame.language);
  const { holds } = bulletin;
  const isRewritten = frame.changed === 'task';
  const { lines, count } =
    bulletin.lines.length > 0 || isRewritten ? bulletin : await quotedNews(sections, edition, developments, engine);
  const isSame = summaryOf(sections) === summaryOf(previous!.sections);
  const verdict = (): string => {
    if (isRewritten) return phrases.rewritten;
    if (count + bulletin.count === 0 && (holds ?? true)) return phrases.nothingNew;
    if (isSame && !summaryOf(sections)) return phrases.findingsChanged;
    if (holds === undefined) return isSame ? phrases.summaryStands : phrases.summaryChanged;
    return holds || isSame ? phrases.conclusionHolds : phrases.conclusionChanged;
  };

  const blocksOf = (items: Sentence[]): Block[] => {
    const list = items.length < count ? [...items, remark(phrases.moreChanges(count - items.length))] : items;
    const opening: Block = { kind: 'paragraph', sentences: [remark(verdict())] };
    return list.length > 0 ? [opening, { kind: 'list', sentences: list }] : [opening];
  };
  const section = sections.find(({ id }) => id === NEWS_ID) ?? { id: NEWS_ID, title: phrases.news, blocks: [] };
  // A statement may show several reference numbers, which some count as words.
  const fits = (items: Sentence[]): boolean =>
    wordsIn([{ ...section, blocks: blocksOf(items) }]) + sum(items.map(({ facts }) => facts.length)) <= MOST_WORDS;
  const items: Sentence[] = [];
  for (const line of lines) if (fits([...items, line])) items.push(line);
  return { ...section, blocks: [...blocksOf(items), ...section.blocks] };
}

/** It speaks of the report and not for the sources, so it cites none, and an audit passes over it. */
function remark(text: string): Sentence {
  return newSentence([text], { kind: 'gap' });
}

function summaryOf(sections: Section[]): string {
  const lines = sentencesOf(...sections.filter(({ id }) => id === SUMMARY_ID));
  return lines.map((line) => withoutMarkers(textOf(line))).join('\n');
}
